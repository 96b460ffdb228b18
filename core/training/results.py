"""How a model does on what training never saw."""

from functools import cache

from ..analyses.judged import Judged
from ..analyses.stats import Estimate, percent
from ..models.registry import ModelSpec
from ..pairs.pair_set import DIFFERENT, SAME, PairSet
from ..pairs.suites import load_suite
from ..scoring.table import scores_of
from .corpus import held_out_families

_HARD = "roles: triplets, no unrelated"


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


def unseen_results(spec: ModelSpec) -> dict[str, Estimate | None]:
    roles, paper, unseen = (
        Judged(data, scores_of(data, spec)) for data in (load_suite("roles"), load_suite("paper"), held_out())
    )
    others = paper.of("negation", "numerical", "temporal", "quantifier", "hedging", "paraphrase")
    return {
        "roles: triplets": roles.triplet_accuracy(),
        _HARD: roles.triplet_accuracy(~roles.of("unrelated")),
        "roles: harmless above swap, AUC": roles.auc(roles.of("swap", "reordering", "symmetric")),
        "paper: other edits, AUC": paper.auc(others),
        **{
            f"held out: {name.replace('_', ' ')}": unseen.triplet_accuracy(unseen.of(name))
            for name in dict.fromkeys(unseen.kinds)
        },
    }


def headline(before: dict[str, Estimate | None], after: dict[str, Estimate | None]) -> str:
    old, new = before[_HARD], after[_HARD]
    assert old is not None and new is not None
    return (
        f"Training alone takes triplet accuracy from {percent(old.value)} to {new.as_percent()}, with the "
        "same architecture and pooling."
    )
