"""Does the passage with the right roles outrank its swapped twin?"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from ..analyses import stats
from ..analyses.stats import Array, Estimate
from ..edits import edits_of
from ..models.memo import remember_json
from ..models.registry import ModelSpec
from ..pairs.suites import bundled_rows
from ..scoring.cross import CrossScorer
from ..scoring.methods import embedder

RERANKED = 5
RIGHT, WRONG = "right passage", "wrong twin"


def cosines(spec: ModelSpec, queries: Sequence[str], passages: Sequence[str]) -> Array:
    """Shape (queries, passages), with the model's own prefix on each side."""
    asked = embedder(spec).with_prefix(spec.query_prefix).vectors(queries)
    return np.asarray(asked @ embedder(spec).with_prefix(spec.document_prefix).vectors(passages).T)


@cache
def questions() -> pd.DataFrame:
    """Each passage and its twin are asked for in turn, so guessing between them is wrong half the time."""
    rows = [
        (row["domain"], row[question], row[right], row[wrong], number)
        for number, row in enumerate(bundled_rows("audit/retrieval.csv"))
        for question, right, wrong in (("question", "passage", "twin"), ("twin_question", "twin", "passage"))
    ]
    return pd.DataFrame(rows, columns=["domain", "question", "passage", "twin", "cluster"])


def outcomes(spec: ModelSpec, reranker: ModelSpec | None = None) -> pd.DataFrame:
    """For each bundled question, what ranks first among all the passages and twins."""
    rows = questions()
    asked, passages = rows["question"].tolist(), rows["passage"].tolist()

    def search() -> object:
        return np.argsort(-cosines(spec, asked, passages), axis=1)[:, :RERANKED].tolist()

    top = np.array(
        remember_json(spec, "retrieval", [spec.query_prefix, spec.document_prefix, *asked, *passages], search)
    )
    first = top[:, 0]
    if reranker:
        pairs = [(question, passages[at]) for question, found in zip(asked, top, strict=True) for at in found]
        scores = CrossScorer(reranker).one_way(pairs, storable=True).reshape(top.shape)
        first = top[np.arange(len(top)), scores.argmax(axis=1)]
    found = np.array(passages, dtype=object)[first]
    return rows.assign(
        first=np.select([found == rows["passage"], found == rows["twin"]], [RIGHT, WRONG], "another passage")
    )


def share(rows: pd.DataFrame, outcome: str) -> Estimate | None:
    return stats.rate((rows["first"] == outcome).to_numpy(), rows["cluster"].to_numpy())


def search(
    spec: ModelSpec, query: str, texts: Sequence[str], reranker: ModelSpec | None = None
) -> pd.DataFrame:
    """The best texts for a query, each joined by its swapped twin where one can be made."""
    distinct = list(dict.fromkeys(texts))
    hits = [distinct[at] for at in np.argsort(-cosines(spec, [query], distinct)[0])[:RERANKED]]
    made = [edit.text for hit in hits for edit in edits_of(hit) if edit.kind in {"swap", "direction"}]
    twins = [twin for twin in dict.fromkeys(made) if twin not in distinct]
    candidates = [*hits, *twins]
    if reranker:
        scores = CrossScorer(reranker).one_way([(query, text) for text in candidates])
    else:
        scores = cosines(spec, [query], candidates)[0]
    rows = {
        "score": scores.astype(float),
        "text": candidates,
        "from": ["your texts"] * len(hits) + ["made-up twin"] * len(twins),
    }
    return pd.DataFrame(rows).sort_values("score", ascending=False, ignore_index=True)
