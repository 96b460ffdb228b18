"""The paper's tables, recomputed: its figure, ours, and the difference."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from ..errors import ModelUnavailable, NotMeasured
from ..models.loading import HEAVY_IMPORTS
from ..models.policy import policy
from ..pairs.pair_set import title
from ..pairs.suites import load_suite
from .evidence import Evidence, papers_models, printed

Figures = Mapping[str, float]


@dataclass(frozen=True)
class Table:
    about: str
    theirs: Callable[[Evidence], Figures]
    ours: Callable[[Evidence], list[float]]


def _table_3(e: Evidence) -> Figures:
    cosines = {f"{title(kind)}: cosine": value for kind, value in e.printed["table_3"].items()}
    return cosines | {f"{title(kind)}: Jaccard": value for kind, value in printed()["jaccard"].items()}


def _our_table_3(e: Evidence) -> list[float]:
    overlaps = e.rows.groupby("category")["jaccard"].mean()
    return [*(mean.value for mean in e.means.values()), *(overlaps[kind] for kind in e.means)]


def _our_table_4(e: Evidence) -> list[float]:
    with HEAVY_IMPORTS:
        from scipy.stats import pearsonr, spearmanr
    return [
        float(part) for test in (pearsonr, spearmanr) for part in test(e.rows["jaccard"], e.rows["score"])
    ]


def _table_a1(e: Evidence) -> Figures:
    numbered = enumerate(zip(load_suite("paper").pairs, e.printed["table_a1"], strict=False), 1)
    return {f"{number}. {pair[0]}": value for number, (pair, value) in numbered}


TABLES = {
    "Table 1": Table(
        "The ten swaps, on the paper's own sentences.",
        lambda e: e.printed["table_1"],
        lambda e: [e.ten_swaps.mean(), e.ten_swaps.min(), e.ten_swaps.max(), e.ten_swaps.std(ddof=1)],
    ),
    "Table 2": Table(
        "Swaps against paraphrases. The swaps are the paper's. Its paraphrases were never published, so that "
        "row and the delta rest on our sentences.",
        lambda e: e.printed["table_2"],
        lambda e: [e.means["swap"].value, e.means["paraphrase"].value, e.gap.value],
    ),
    "Table 3": Table(
        "Every category. But for the swaps and two examples, the sentences are ours, written to "
        "the paper's counts and overlaps.",
        _table_3,
        _our_table_3,
    ),
    "Table 4": Table(
        "Correlation of overlap and cosine, on the same sentences as Table 3.",
        lambda e: e.printed["table_4"],
        _our_table_4,
    ),
    "Table A1": Table(
        "Each swap. The sentences are those printed in §3.1.",
        _table_a1,
        lambda e: list(e.ten_swaps),
    ),
}


def recomputed(name: str) -> pd.DataFrame:
    """`measured` is empty for a model that has not been run."""
    parts = []
    for evidence in map(Evidence, papers_models("bi-encoder")):
        theirs = TABLES[name].theirs(evidence)
        try:
            with policy(download=False):
                ours = TABLES[name].ours(evidence)
        except (NotMeasured, ModelUnavailable):
            ours = [float("nan")] * len(theirs)
        columns = {
            "model": evidence.spec.name,
            "figure": list(theirs),
            "paper": list(theirs.values()),
            "measured": ours,
        }
        parts.append(pd.DataFrame(columns))
    table = pd.concat(parts, ignore_index=True)
    return table.assign(difference=table["measured"] - table["paper"])
