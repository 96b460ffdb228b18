"""The paper's tables, recomputed: its figure, ours, and the difference."""

from collections.abc import Callable, Mapping

import pandas as pd

from ...errors import ModelUnavailable, NotMeasured
from ...models.loading import HEAVY_IMPORTS
from ...models.running import run_options
from ...pairs.suites import load_suite
from ...scoring.scorer import Can
from .evidence import Evidence, papers_models, printed

Figures = Mapping[str, float]


def _table_3(e: Evidence) -> Figures:
    cosines = {f"{kind}: cosine": value for kind, value in e.printed["table_3"].items()}
    return cosines | {f"{kind}: Jaccard": value for kind, value in printed()["jaccard"].items()}


def _our_table_3(e: Evidence) -> list[float]:
    overlaps = e.paper.rows.groupby("category")["jaccard"].mean()
    return [*(mean.value for mean in e.means.values()), *(overlaps[kind] for kind in e.means)]


def _our_table_4(e: Evidence) -> list[float]:
    with HEAVY_IMPORTS:
        from scipy.stats import pearsonr, spearmanr
    rows = e.paper.rows
    return [float(part) for test in (pearsonr, spearmanr) for part in test(rows["jaccard"], rows["score"])]


def _table_a1(e: Evidence) -> Figures:
    numbered = enumerate(zip(load_suite("paper").pairs, e.printed["table_a1"], strict=False), 1)
    return {f"{number}. {pair[0]}": value for number, (pair, value) in numbered}


TABLES: dict[str, tuple[Callable[[Evidence], Figures], Callable[[Evidence], list[float]]]] = {
    "1": (
        lambda e: e.printed["table_1"],
        lambda e: [e.ten_swaps.mean(), e.ten_swaps.min(), e.ten_swaps.max(), e.ten_swaps.std(ddof=1)],
    ),
    "2": (
        lambda e: e.printed["table_2"],
        lambda e: [e.means["swap"].value, e.means["paraphrase"].value, e.gap.value],
    ),
    "3": (_table_3, _our_table_3),
    "4": (lambda e: e.printed["table_4"], _our_table_4),
    "A1": (_table_a1, lambda e: list(e.ten_swaps)),
}
"""By the table's number: the paper's figures, and ours in the same order."""


def recomputed(number: str) -> pd.DataFrame:
    """A row for each model and figure. `measured` is empty for a model that has not been run."""
    parts, (papers, ours) = [], TABLES[number]
    for evidence in map(Evidence, papers_models(Can.VECTORS)):
        theirs = papers(evidence)
        try:
            with run_options(download=False):
                measured = ours(evidence)
        except (NotMeasured, ModelUnavailable):
            measured = [float("nan")] * len(theirs)
        columns = {"figure": list(theirs), "paper": list(theirs.values()), "measured": measured}
        parts.append(pd.DataFrame({"model": evidence.model.name, **columns}))
    table = pd.concat(parts, ignore_index=True)
    return table.assign(difference=table["measured"] - table["paper"])
