"""What is measured for each claim, and whether the claim then holds."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from ..analyses import stats
from ..analyses.thresholds import best_split
from ..explain import views
from ..models.facts import facts
from ..models.registry import registry
from ..pairs.pair_set import title
from ..pairs.suites import load_suite
from .evidence import Evidence, defined, printed

Finding = tuple[str, bool]
"""What was measured, and whether the claim holds by its rule."""


def ranked(means: dict[str, float]) -> str:
    return " > ".join(title(kind).lower() for kind in sorted(means, key=means.__getitem__, reverse=True))


def swap_mean(e: Evidence) -> Finding:
    return e.means["swap"].as_number(4), abs(e.means["swap"].value - e.printed["table_1"]["mean"]) <= 0.005


def lowest(e: Evidence) -> str:
    return f"{e.ten_swaps.min():.4f} (n={len(e.ten_swaps)})"


def correlation(name: str) -> Callable[[Evidence], Finding]:
    def measure(e: Evidence) -> Finding:
        found = e.correlations[name]
        return found.as_number(), found.low <= e.printed["table_4"][name] <= found.high

    return measure


def order(e: Evidence) -> Finding:
    theirs = sorted(e.printed["table_3"], key=e.printed["table_3"].get, reverse=True)
    reversed_ = sum(e.means[upper].high < e.means[lower].low for upper, lower in combinations(theirs, 2))
    ours = ranked({kind: mean.value for kind, mean in e.means.items()})
    return f"{ours} ({reversed_} clearly reversed)", not reversed_


def pair_by_pair(e: Evidence) -> Finding:
    gaps = np.abs(e.ten_swaps - e.printed["table_a1"])
    close = gaps <= 0.0005
    return f"{close.sum()} of {len(gaps)} match; largest gap {gaps.max():.4f}", bool(close.all())


def ratio(e: Evidence) -> Finding:
    rows = views.theorem(e.spec, views.studied(load_suite("paper"), "swap"))
    near, wide = (defined(views.column_mean(rows, column)) for column in ("ratio", "ratio_all_orders"))
    low, high = printed()["claims"]["perturbation_ratio"]
    return f"{near.as_number()}; {wide.value:.3f} against shuffled orders", low <= near.value <= high


def static(e: Evidence) -> Finding:
    least = views.controls(e.spec, views.studied(load_suite("paper"), "swap"))["static"].min()
    return f"{least:.6f} at the lowest (n=10)", least >= 0.999999


def reorderings(e: Evidence) -> Finding:
    among = e.roles.of("swap", "reordering")
    _, right = best_split(e.roles, among)
    return (
        f"best threshold {right.as_percent()} right; AUC {defined(e.roles.auc(among)).as_number(2)}",
        right.high < 0.9,
    )


def size(e: Evidence) -> Finding:
    found = facts(e.spec)
    close = abs(found.parameters / 1e6 / e.printed["million_parameters"] - 1) <= 0.05
    holds = close and found.layers == e.printed["layers"]
    return f"{found.layers} layers, {found.parameters / 1e6:.1f}M", holds


def tokenizer(e: Evidence) -> Finding:
    found = facts(e.spec)
    same = (found.tokenizer, found.vocabulary) == (e.printed["tokenizer"], e.printed["vocabulary"])
    return f"{found.tokenizer}, {found.vocabulary:,}", same


def pooling(e: Evidence) -> Finding:
    return str(facts(e.spec).pooling), facts(e.spec).pooling == e.printed["pooling"]


def all_fail(e: Evidence) -> Finding:
    failing = defined(stats.rate(e.supplement_swaps >= printed()["claims"]["threshold"]))
    return failing.as_percent(), failing.value == 1


def supplement_mean(e: Evidence) -> Finding:
    mean = defined(stats.mean(e.supplement_swaps))
    return mean.as_number(4), mean.value > printed()["claims"]["swap_cosine_above"]


def expected(e: Evidence) -> tuple[str, float]:
    ((side, bound),) = printed()["cross_encoders"][e.spec.paper].items()
    return side, bound


def cross_encoder(e: Evidence) -> Finding:
    side, bound = expected(e)
    scores = 1 / (1 + np.exp(-e.supplement_swaps)) if e.spec.scale == "logit" else e.supplement_swaps
    share = defined(stats.rate(scores > bound if side == "above" else scores < bound))
    return f"{share.as_percent()} are {side} {bound}", share.value >= 0.9


def still_fooled(e: Evidence) -> Finding:
    found = facts(e.spec)
    return (
        f"{found.parameters / 1e6:.0f}M, {found.tokenizer}: swaps {e.means['swap'].as_number(4)}",
        e.gap.low > 0,
    )


def architectural(e: Evidence) -> Finding:
    before, after = (
        defined(one.roles.triplet_accuracy(~one.roles.of("unrelated")))
        for one in (Evidence(registry()[e.spec.base]), e)
    )
    return (
        f"training alone takes role triplets from {stats.percent(before.value)} to {after.as_percent()}",
        after.low <= 0.5,
    )
