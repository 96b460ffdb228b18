"""Each claim of the paper, with the rule that decides it."""

from collections.abc import Callable
from dataclasses import dataclass

from ..models.registry import REPAIRED_MODEL, ModelSpec, registry
from . import findings
from .evidence import Evidence, papers_models, printed

THEIRS, OURS, FILES = "the paper's sentences", "our sentences", "the model's files"


@dataclass(frozen=True)
class Check:
    section: str
    claim: str
    rule: str
    basis: str
    models: list[ModelSpec]
    paper: Callable[[Evidence], object]
    measure: Callable[[Evidence], findings.Finding]


def checks() -> list[Check]:
    bi, claims = papers_models("bi-encoder"), printed()["claims"]
    within, inside = "within 0.005 of the paper's", "the paper's value is inside our interval"
    above = "the interval of the swaps' mean less the paraphrases' is above 0"
    return [
        Check(
            "§4.1",
            "Mean cosine of the ten swaps",
            within,
            THEIRS,
            bi,
            lambda e: e.printed["table_1"]["mean"],
            findings.swap_mean,
        ),
        Check(
            "§4.1",
            "The lowest swap",
            within,
            THEIRS,
            bi,
            lambda e: e.printed["table_1"]["min"],
            lambda e: (findings.lowest(e), abs(e.ten_swaps.min() - e.printed["table_1"]["min"]) <= 0.005),
        ),
        Check(
            "§4.1",
            "No swap falls below the floor",
            "our lowest is not below it",
            THEIRS,
            bi,
            lambda _: claims["lowest_swap"],
            lambda e: (findings.lowest(e), e.ten_swaps.min() >= claims["lowest_swap"]),
        ),
        Check(
            "§4.2",
            "Swaps score above paraphrases",
            above,
            OURS,
            bi,
            lambda e: f"by {e.printed['table_2']['delta']}",
            lambda e: (f"by {e.gap.as_number(4)}", e.gap.low > 0),
        ),
        Check(
            "§4.4",
            "Pearson correlation with overlap",
            inside,
            OURS,
            bi,
            lambda e: e.printed["table_4"]["pearson"],
            findings.correlation("pearson"),
        ),
        Check(
            "§4.4",
            "Spearman correlation with overlap",
            inside,
            OURS,
            bi,
            lambda e: e.printed["table_4"]["spearman"],
            findings.correlation("spearman"),
        ),
        Check(
            "§11.3",
            "The order of the categories",
            "no two are reversed from the model's order in Table 3 with intervals that do not overlap",
            OURS,
            bi,
            lambda e: findings.ranked(e.printed["table_3"]),
            findings.order,
        ),
        Check(
            "Table A1",
            "The ten swaps, pair by pair",
            "all ten are within 0.0005",
            THEIRS,
            bi,
            lambda _: "the ten values of Table A1",
            findings.pair_by_pair,
        ),
        Check(
            "§6.1",
            "The perturbation ratio",
            "its mean, between the two orders, is in the range",
            THEIRS,
            bi,
            lambda _: "{:.2f} to {:.2f}".format(*claims["perturbation_ratio"]),
            findings.ratio,
        ),
        Check(
            "§6.2",
            "Static embeddings give exactly 1",
            "all ten give 1 to six decimals",
            THEIRS,
            bi,
            lambda _: 1,
            findings.static,
        ),
        Check(
            "§8.3",
            "Harmless and harmful reorderings look alike",
            "the interval of the best threshold's accuracy, chosen in hindsight, is below 90%",
            OURS,
            bi,
            lambda _: "cannot be told apart",
            findings.reorderings,
        ),
        Check(
            "§9.1",
            "Model size",
            "the same layers, and parameters within 5%",
            FILES,
            bi,
            lambda e: f"{e.printed['layers']} layers, {e.printed['million_parameters']}M",
            findings.size,
        ),
        Check(
            "§3.3",
            "Tokenizer and vocabulary",
            "both are as stated",
            FILES,
            bi,
            lambda e: f"{e.printed['tokenizer']}, {e.printed['vocabulary']:,}",
            findings.tokenizer,
        ),
        Check(
            "§3.3",
            "Default pooling",
            "it is as stated",
            FILES,
            bi,
            lambda e: e.printed["pooling"],
            findings.pooling,
        ),
        Check(
            "Supplement",
            f"Every swap passes a threshold of {claims['threshold']}",
            "all 45 do",
            OURS,
            bi,
            lambda _: "100%",
            findings.all_fail,
        ),
        Check(
            "Supplement",
            "Mean cosine of the 45 swaps",
            "our mean is above it",
            OURS,
            bi,
            lambda _: f"above {claims['swap_cosine_above']}",
            findings.supplement_mean,
        ),
        Check(
            "Supplement",
            "What the cross-encoder gives a swap",
            "at least 90% of the 45 swaps do so, a logit being read as a probability",
            OURS,
            papers_models("cross-encoder"),
            lambda e: "{} {}".format(*findings.expected(e)),
            findings.cross_encoder,
        ),
        Check(
            "§9.1",
            "A larger model is fooled too",
            above,
            OURS,
            [registry()["mpnet"]],
            lambda _: "size does not help (this model is not in the paper)",
            findings.still_fooled,
        ),
        Check(
            "§9.2",
            "A SentencePiece model is fooled too",
            above,
            OURS,
            [registry()["multilingual"]],
            lambda _: "the tokenizer has no effect (this model is not in the paper)",
            findings.still_fooled,
        ),
        Check(
            "§9.3",
            "The cause is the architecture, not the training",
            "training, with the architecture and pooling unchanged, cannot lift role triplets clearly above "
            "chance",
            OURS,
            [registry()[REPAIRED_MODEL]],
            lambda _: "mean pooling is the cause",
            findings.architectural,
        ),
    ]
