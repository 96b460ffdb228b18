"""The measurements of `inside`, remembered pair by pair and gathered into tables."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..analyses import stats
from ..models.loading import network
from ..models.memo import Batches, remember
from ..models.registry import ModelSpec
from ..pairs.pair_set import Pair, PairSet, kinds

COMPARED = ("swap", "reordering", "paraphrase")
_VERSIONS = {"tokens": 2, "layers": 1, "theorem": 1, "controls": 2}
CONTROLS = {
    "static": "Word embeddings alone",
    "positions_off": "Positions switched off",
    "model": "The model as it is",
    "shuffled": "A against its shuffled words",
}


def _measure(spec: ModelSpec, kind: str, pairs: Sequence[Pair]) -> list[Any]:
    def compute(missing: list[Pair]) -> Batches:
        network(spec)  # Imports torch under the lock.
        from . import inside

        for at, pair in enumerate(missing):
            yield [at], [json.dumps(getattr(inside, kind)(spec, *pair), separators=(",", ":")).encode()]

    # Tokens spell out the text, so they stay out of the cache.
    found = remember(spec, kind, pairs, compute, cacheable=kind != "tokens", version=_VERSIONS[kind])
    return [json.loads(value) for value in found]


def studied(data: PairSet, *categories: str) -> PairSet:
    """The pairs of these categories or, in a user's set that has none of them, all pairs."""
    chosen = data.frame["category"].isin(categories or COMPARED)
    return data.where(chosen) if chosen.any() else data


def _described(data: PairSet) -> pd.DataFrame:
    return data.frame[["text_a", "text_b"]].assign(category=kinds(data.frame), cluster=data.clusters)


def tokens(spec: ModelSpec, pair: Pair) -> dict[str, Any]:
    return dict(_measure(spec, "tokens", [pair])[0])


def layers(spec: ModelSpec, data: PairSet) -> pd.DataFrame:
    """A row for each category, measure ("tokens" or "pooled") and layer: the mean cosine and its interval."""
    found, kind = _measure(spec, "layers", data.pairs), kinds(data.frame).to_numpy()
    rows = []
    for measure in ("tokens", "pooled"):
        values = np.array([one[measure] for one in found])
        for category in dict.fromkeys(kind):
            among = kind == category
            for layer, column in enumerate(values[among].T):
                if mean := stats.mean(column, data.clusters[among]):
                    rows.append((category, measure, layer, mean.value, mean.low, mean.high, mean.n))
    return pd.DataFrame(rows, columns=["category", "measure", "layer", "cosine", "low", "high", "n"])


def theorem(spec: ModelSpec, data: PairSet) -> pd.DataFrame:
    """A row for each pair whose two texts have the same tokens."""
    found = _measure(spec, "theorem", data.pairs)
    columns = ["observed", "ratio", "predicted", "ratio_all_orders", "predicted_all_orders"]
    measured = pd.DataFrame([one or {} for one in found], columns=columns, dtype=float)
    return pd.concat([_described(data), measured], axis=1).dropna().reset_index(drop=True)


def controls(spec: ModelSpec, data: PairSet) -> pd.DataFrame:
    measured = pd.DataFrame(_measure(spec, "controls", data.pairs)).astype({"positions_off": float})
    return pd.concat([_described(data), measured], axis=1)


def column_mean(rows: pd.DataFrame, column: str) -> stats.Estimate | None:
    known = rows.dropna(subset=column)
    return stats.mean(known[column].to_numpy(dtype=float), known["cluster"].to_numpy())
