"""Each claim of the paper, with the rule that decides it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..analyses import stats
from ..analyses.thresholds import best_split
from ..explain import views
from ..models.facts import facts
from ..models.registry import REPAIRED_MODEL, ModelSpec, registry
from ..pairs import title
from ..suites import load_suite
from .evidence import Evidence, defined, papers_models, printed

REPRODUCED, REPLICATED, FILES = "reproduced", "replicated", "the model's files"
Finding = tuple[str, bool]
"""What was measured, and whether the claim holds by its rule."""


@dataclass(frozen=True)
class Check:
    section: str
    claim: str
    rule: str
    basis: str
    models: list[ModelSpec]
    paper: Callable[[Evidence], object]
    measure: Callable[[Evidence], Finding]


def _ranked(means: dict[str, float]) -> str:
    return " > ".join(title(kind).lower() for kind in sorted(means, key=means.__getitem__, reverse=True))


def _swap_mean(e: Evidence) -> Finding:
    return e.means["swap"].as_number(4), abs(e.means["swap"].value - e.printed["table_1"]["mean"]) <= 0.005


def _lowest(e: Evidence) -> str:
    return f"{e.ten_swaps.min():.4f} (n={len(e.ten_swaps)})"


def _correlation(name: str) -> Callable[[Evidence], Finding]:
    def measure(e: Evidence) -> Finding:
        found = e.correlations[name]
        return found.as_number(), found.low <= e.printed["table_4"][name] <= found.high

    return measure


def _order(e: Evidence) -> Finding:
    theirs = sorted(e.printed["table_3"], key=e.printed["table_3"].get, reverse=True)
    reversed_ = sum(e.means[upper].high < e.means[lower].low for upper, lower in combinations(theirs, 2))
    ours = _ranked({kind: mean.value for kind, mean in e.means.items()})
    return f"{ours} ({reversed_} clearly reversed)", not reversed_


def _pair_by_pair(e: Evidence) -> Finding:
    gaps = np.abs(e.ten_swaps - e.printed["table_a1"])
    return f"{(gaps <= 0.0005).sum()} of {len(gaps)} match; largest gap {gaps.max():.4f}", bool(
        gaps.max() <= 0.0005
    )


def _ratio(e: Evidence) -> Finding:
    rows = views.theorem(e.spec, views.studied(load_suite("paper"), "swap"))
    near, wide = (defined(views.column_mean(rows, column)) for column in ("ratio", "ratio_all_orders"))
    low, high = printed()["claims"]["perturbation_ratio"]
    return f"{near.as_number()}; {wide.value:.3f} against shuffled orders", low <= near.value <= high


def _static(e: Evidence) -> Finding:
    lowest = views.controls(e.spec, views.studied(load_suite("paper"), "swap"))["static"].min()
    return f"{lowest:.6f} at the lowest (n=10)", lowest >= 0.999999


def _reorderings(e: Evidence) -> Finding:
    among = e.roles.of("swap", "reordering")
    _, right = best_split(e.roles, among)
    return (
        f"best threshold {right.as_percent()} right; AUC {defined(e.roles.auc(among)).as_number(2)}",
        right.high < 0.9,
    )


def _size(e: Evidence) -> Finding:
    found = facts(e.spec)
    close = abs(found.parameters / 1e6 / e.printed["million_parameters"] - 1) <= 0.05
    return f"{found.layers} layers, {found.parameters / 1e6:.1f}M", close and found.layers == e.printed[
        "layers"
    ]


def _tokenizer(e: Evidence) -> Finding:
    found = facts(e.spec)
    same = (found.tokenizer, found.vocabulary) == (e.printed["tokenizer"], e.printed["vocabulary"])
    return f"{found.tokenizer}, {found.vocabulary:,}", same


def _pooling(e: Evidence) -> Finding:
    return str(facts(e.spec).pooling), facts(e.spec).pooling == e.printed["pooling"]


def _all_fail(e: Evidence) -> Finding:
    failing = defined(stats.rate(e.supplement_swaps >= printed()["claims"]["threshold"]))
    return failing.as_percent(), failing.value == 1


def _supplement_mean(e: Evidence) -> Finding:
    mean = defined(stats.mean(e.supplement_swaps))
    return mean.as_number(4), mean.value > printed()["claims"]["swap_cosine_above"]


def _expected(e: Evidence) -> tuple[str, float]:
    ((side, bound),) = printed()["cross_encoders"][e.spec.paper].items()
    return side, bound


def _cross_encoder(e: Evidence) -> Finding:
    side, bound = _expected(e)
    scores = 1 / (1 + np.exp(-e.supplement_swaps)) if e.spec.scale == "logit" else e.supplement_swaps
    share = defined(stats.rate(scores > bound if side == "above" else scores < bound))
    return f"{share.as_percent()} are {side} {bound}", share.value >= 0.9


def _still_fooled(e: Evidence) -> Finding:
    found = facts(e.spec)
    return (
        f"{found.parameters / 1e6:.0f}M, {found.tokenizer}: swaps {e.means['swap'].as_number(4)}",
        e.gap.low > 0,
    )


def _architectural(e: Evidence) -> Finding:
    before, after = (
        defined(one.roles.triplet_accuracy(~one.roles.of("unrelated")))
        for one in (Evidence(registry()[e.spec.base]), e)
    )
    return (
        f"training alone takes role triplets from {stats.percent(before.value)} to {after.as_percent()}",
        after.low <= 0.5,
    )


def checks() -> list[Check]:
    bi, claims = papers_models("bi-encoder"), printed()["claims"]
    within, inside = "within 0.005 of the paper's", "the paper's value is inside our interval"
    above = "the interval of the swaps' mean less the paraphrases' is above 0"
    return [
        Check(
            "§4.1",
            "Mean cosine of the ten swaps",
            within,
            REPRODUCED,
            bi,
            lambda e: e.printed["table_1"]["mean"],
            _swap_mean,
        ),
        Check(
            "§4.1",
            "The lowest swap",
            within,
            REPRODUCED,
            bi,
            lambda e: e.printed["table_1"]["min"],
            lambda e: (_lowest(e), abs(e.ten_swaps.min() - e.printed["table_1"]["min"]) <= 0.005),
        ),
        Check(
            "§4.1",
            "No swap falls below the floor",
            "our lowest is not below it",
            REPRODUCED,
            bi,
            lambda _: claims["lowest_swap"],
            lambda e: (_lowest(e), e.ten_swaps.min() >= claims["lowest_swap"]),
        ),
        Check(
            "§4.2",
            "Swaps score above paraphrases",
            above,
            REPLICATED,
            bi,
            lambda e: f"by {e.printed['table_2']['delta']}",
            lambda e: (f"by {e.gap.as_number(4)}", e.gap.low > 0),
        ),
        Check(
            "§4.4",
            "Pearson correlation with overlap",
            inside,
            REPLICATED,
            bi,
            lambda e: e.printed["table_4"]["pearson"],
            _correlation("pearson"),
        ),
        Check(
            "§4.4",
            "Spearman correlation with overlap",
            inside,
            REPLICATED,
            bi,
            lambda e: e.printed["table_4"]["spearman"],
            _correlation("spearman"),
        ),
        Check(
            "§11.3",
            "The order of the categories",
            "no two are reversed from the model's order in Table 3 with intervals that do not overlap",
            REPLICATED,
            bi,
            lambda e: _ranked(e.printed["table_3"]),
            _order,
        ),
        Check(
            "Table A1",
            "The ten swaps, pair by pair",
            "all ten are within 0.0005",
            REPRODUCED,
            bi,
            lambda _: "the ten values of Table A1",
            _pair_by_pair,
        ),
        Check(
            "§6.1",
            "The perturbation ratio",
            "its mean, between the two orders, is in the range",
            REPRODUCED,
            bi,
            lambda _: "{:.2f} to {:.2f}".format(*claims["perturbation_ratio"]),
            _ratio,
        ),
        Check(
            "§6.2",
            "Static embeddings give exactly 1",
            "all ten give 1 to six decimals",
            REPRODUCED,
            bi,
            lambda _: 1,
            _static,
        ),
        Check(
            "§8.3",
            "Harmless and harmful reorderings look alike",
            "the interval of the best threshold's accuracy, chosen in hindsight, is below 90%",
            REPLICATED,
            bi,
            lambda _: "cannot be told apart",
            _reorderings,
        ),
        Check(
            "§9.1",
            "Model size",
            "the same layers, and parameters within 5%",
            FILES,
            bi,
            lambda e: f"{e.printed['layers']} layers, {e.printed['million_parameters']}M",
            _size,
        ),
        Check(
            "§3.3",
            "Tokenizer and vocabulary",
            "both are as stated",
            FILES,
            bi,
            lambda e: f"{e.printed['tokenizer']}, {e.printed['vocabulary']:,}",
            _tokenizer,
        ),
        Check(
            "§3.3", "Default pooling", "it is as stated", FILES, bi, lambda e: e.printed["pooling"], _pooling
        ),
        Check(
            "Supplement",
            f"Every swap passes a threshold of {claims['threshold']}",
            "all 45 do",
            REPLICATED,
            bi,
            lambda _: "100%",
            _all_fail,
        ),
        Check(
            "Supplement",
            "Mean cosine of the 45 swaps",
            "our mean is above it",
            REPLICATED,
            bi,
            lambda _: f"above {claims['swap_cosine_above']}",
            _supplement_mean,
        ),
        Check(
            "Supplement",
            "What the cross-encoder gives a swap",
            "at least 90% of the 45 swaps do so, a logit being read as a probability",
            REPLICATED,
            papers_models("cross-encoder"),
            lambda e: "{} {}".format(*_expected(e)),
            _cross_encoder,
        ),
        Check(
            "§9.1",
            "A larger model is fooled too",
            above,
            REPLICATED,
            [registry()["mpnet"]],
            lambda _: "size does not help (this model is not in the paper)",
            _still_fooled,
        ),
        Check(
            "§9.2",
            "A SentencePiece model is fooled too",
            above,
            REPLICATED,
            [registry()["multilingual"]],
            lambda _: "the tokenizer has no effect (this model is not in the paper)",
            _still_fooled,
        ),
        Check(
            "§9.3",
            "The cause is the architecture, not the training",
            "training, with the architecture and pooling unchanged, cannot lift role triplets clearly above "
            "chance",
            REPLICATED,
            [registry()[REPAIRED_MODEL]],
            lambda _: "mean pooling is the cause",
            _architectural,
        ),
    ]
