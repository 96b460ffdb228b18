"""How a model does on what training never saw."""

from dataclasses import dataclass
from functools import cache

from ..evaluation.labelled_scores import LabelledScores
from ..evaluation.stats import Estimate
from ..pairs.pair_set import DIFFERENT, SAME, PairSet
from ..pairs.suites import load_suite
from ..scoring.scorer import Scorer
from ..scoring.table import scores_of
from .corpus import held_out_families


@dataclass(frozen=True)
class UnseenResults:
    """Triplet accuracies and AUCs on pairs that are not in the training data."""

    triplets: Estimate | None
    hard_triplets: Estimate | None
    """Without the unrelated sentences."""
    harmless_above_swap: Estimate | None
    other_edits: Estimate | None
    held_out: dict[str, Estimate | None]
    """Triplet accuracy, by construction."""


@cache
def held_out() -> PairSet:
    """A triplet for each held-out family: the anchor, a rewording and the anchor's swap."""
    rows = (
        {
            "text_a": family.same[0],
            "text_b": text,
            "label": label,
            "category": family.construction,
            "family": str(n),
        }
        for n, family in enumerate(held_out_families())
        for text, label in ((family.same[1], SAME), (family.different[0], DIFFERENT))
    )
    return PairSet.from_rows("held out", rows)


def unseen_results(model: Scorer) -> UnseenResults:
    """On the bundled suites and the held-out families."""
    roles, paper, unseen = (
        LabelledScores(data, scores_of(data, model))
        for data in (load_suite("roles"), load_suite("paper"), held_out())
    )
    return UnseenResults(
        roles.triplet_accuracy(),
        roles.triplet_accuracy(~roles.of("unrelated")),
        roles.auc(roles.of("swap", "reordering", "symmetric")),
        paper.auc(paper.of("negation", "numerical", "temporal", "quantifier", "hedging", "paraphrase")),
        {name: unseen.triplet_accuracy(unseen.of(name)) for name in dict.fromkeys(unseen.kinds)},
    )
