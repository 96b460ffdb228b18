"""Swaps in longer texts (§12.3), and among three entities (§12.1)."""

from functools import cache
from itertools import permutations

import numpy as np
import pandas as pd

from ...config import DATA
from ...evaluation import stats
from ...pairs.pair_set import PairSet, kinds, main_categories
from ...pairs.suites import bundled_rows
from ...scoring.scorer import Scorer
from ...scoring.table import scores_of

CONTEXT_SENTENCES = (0, 1, 2, 4, 8, 14, 20, 28, 36)
PAIRS_A_CATEGORY = 8


@cache
def _context() -> list[str]:
    return (DATA / "why" / "context.txt").read_text(encoding="utf-8").splitlines()


def by_length(model: Scorer, data: PairSet) -> pd.DataFrame:
    """Mean cosine as the same neutral sentences follow both texts, for as long as nothing is truncated."""
    kind, rows = kinds(data.frame), []
    for category in main_categories(kind)[:3]:
        pairs = data.where(kind == category).sample(PAIRS_A_CATEGORY).pairs
        for count in CONTEXT_SENTENCES:
            tail = "".join(f" {sentence}" for sentence in _context()[:count])
            records = model.measure([(a + tail, b + tail) for a, b in pairs])
            mean = stats.mean(records["score"].astype(float))
            if records["truncated"].any() or mean is None:
                break
            rows.append((category, len(tail.split()), mean.value, mean.low, mean.high, mean.n))
    return pd.DataFrame(rows, columns=["category", "words", "cosine", "low", "high", "n"])


def three_entities(model: Scorer) -> pd.DataFrame:
    """Each bundled three-entity sentence against its five other orders, all of which mean something else.

    `moved` lists the places that got another entity, such as "13".
    """
    rows = []
    for number, row in enumerate(bundled_rows("why/triples.csv")):
        names = [row["first"], row["second"], row["third"]]
        for order in list(permutations(range(3)))[1:]:
            texts = {
                "text_a": row["frame"].format(*names),
                "text_b": row["frame"].format(*np.take(names, order)),
            }
            moved = "".join(str(place + 1) for place, name in enumerate(order) if place != name)
            rows.append({**texts, "moved": moved, "cluster": number})
    return pd.DataFrame(rows).assign(cosine=scores_of(PairSet.from_rows("triples", rows), model))
