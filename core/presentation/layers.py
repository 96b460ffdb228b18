"""The words of Why."""

from collections.abc import Mapping
from dataclasses import fields

import pandas as pd

from ..evaluation.labelled_scores import estimate_columns
from ..evaluation.stats import Estimate
from ..studies.layers.length import PAIRS_A_CATEGORY
from ..studies.layers.probe import Probe
from ..studies.layers.summaries import LayerSummary, LengthSummary, Perturbation
from ..studies.layers.tables import Primer, TokenMoves
from . import charts
from .answer import Answer
from .names import title
from .numbers import as_number, as_percent, percent

Means = Mapping[str, Estimate | None]

LAYERS = (
    "All of this is before the averaging. If the model registered who does what to whom, the "
    "orange line would fall."
)
THEOREM = "Look at the distance from the dashed line, on which the prediction is right."
THEOREM_MARKDOWN = (
    "Each token vector is split as $h_i = c_i + \\delta_i$, so a sentence's vector is $\\bar c + "
    "\\bar\\delta$, and $r = \\lVert\\bar\\delta\\rVert / \\lVert\\bar c\\rVert$. The paper does not "
    "define $c_i$, so here are two readings.\n- **The two orders:** $c_i$ is the token's mean vector in "
    "A and B. The perturbations are then opposite, and $\\cos = (1 - r^2)/(1 + r^2)$. This is nearly an "
    "identity: it fits, but explains little.\n- **Shuffled orders:** $c_i$ is the token's mean vector "
    "over random orders. If the perturbations are unrelated, $\\cos = 1/\\sqrt{(1 + r_A^2)(1 + r_B^2)}$. "
    "Points above the line show that A and B share theirs."
)
NO_THEOREM = "The theorem needs pairs with the same tokens on both sides, and none is measured here."
PAIR_NOT_IN_THEOREM = "Your pair is not drawn: the theorem needs the same tokens in A and in B."
CONTROLS = "Look at the first two rows: with no positions, the same tokens in any order give exactly 1."
OTHER_TOKENS = "A pair here has other tokens on its two sides, so it falls short of 1 even with no positions."
LENGTH = (
    "Look at whether swaps and paraphrases part or meet as the same context follows both texts. Each "
    f"line is a sample of up to {PAIRS_A_CATEGORY} pairs, for at most three categories."
)
PAIR_TOO_LONG = "Your pair is not drawn: it is already past the model's limit, or not yet measured."
PROBE = (
    "Look at the second row: word position alone answers the first, but only the roles answer both "
    "voices. The probe has sentences of its own, such as “Alice was thanked by the chef.”"
)
_HARDLY = 0.9
_CONTROLS = {
    "static": "Word embeddings alone",
    "positions_off": "Positions switched off",
    "model": "The model as it is",
    "shuffled": "A against its shuffled words",
}
_ORDERS = {
    "123": "All three moved",
    "12": "First and second exchanged",
    "13": "First and third exchanged",
    "23": "Second and third exchanged",
}
_PROBES = {
    "active": "Active sentences",
    "both_voices": "Active and passive mixed",
    "crossed": "Taught active, tested passive",
    "shuffled": "Shuffled labels",
}


def _for(category: str) -> str:
    return "For " + {"swap": "swaps", "typed": "this pair"}.get(category, f"“{title(category)}” pairs")


def looks_inside(chosen: str, inner: str) -> str:
    """Why the page shows another model than the chosen one."""
    return f"{chosen} pools the token vectors of {inner}, so this page looks inside {inner}."


def primer_answer(found: Primer) -> Answer:
    """How a text becomes a vector, and how far apart these two are."""
    return Answer(
        "Each word piece gets a row of numbers, and the rows are averaged. The averages are "
        f"{found.degrees:.0f}° apart, which scores {found.cosine:.2f}.",
        f"The score is the cosine of the angle, {found.cosine:.4f}. Unrelated sentences are about 90° apart.",
    )


def primer_caption(found: Primer) -> str:
    """What the colours are."""
    return (
        f"Each row shows the first {len(found.means[0])} of a word piece's (a token's) {found.dimensions} "
        "numbers: green above zero, purple below. Tokens in brackets mark the start and the end. Swap two "
        "words: the rows trade places, and the average stays put."
    )


def tokens_answer(found: TokenMoves) -> Answer:
    """How far the tokens move, and how far their mean."""
    return Answer(
        f"From A to B a token's vector moves by {found.average_move:.3f} on average, while their mean moves "
        f"by {found.mean_moved:.3f}.",
        f"The token that moves most does so by {found.largest_move:.3f}. A move is 1 minus the cosine.",
    )


def tokens_caption(found: TokenMoves) -> str:
    """How to read the bars, and whether they show every token."""
    cut = f" Only the first {len(found.a)} tokens are drawn. The answer counts them all." * found.cut
    return f"The first bar is how much of the tokens' movement, below it, survives pooling.{cut}"


def layers_answer(found: LayerSummary) -> Answer:
    """Whether the tokens register the order before they are averaged."""
    alike = f"{_for(found.category)}, a token's vector"
    text = (
        f"It is barely noticed, even before the averaging. {alike} stays {found.tokens:.2f} alike or more "
        "throughout."
        if found.tokens >= _HARDLY
        else f"{alike} does change inside the model: at its lowest, it is {found.tokens:.2f} alike."
    )
    return Answer(
        text,
        f"Tokens are least alike at layer {found.layer} ({found.tokens:.3f}). The pooled cosine is "
        f"{found.pooled_first:.4f} at the input and {found.pooled_last:.4f} at the last layer.",
    )


def theorem_answer(found: Perturbation) -> Answer:
    """The size of the perturbation, by both readings."""
    return Answer(
        f"{_for(found.category)}, the perturbation is {found.two_orders.value:.3f} of the content between "
        f"the two orders, and {found.shuffled_orders.value:.3f} against shuffled orders.",
        f"With 95% intervals: {as_number(found.two_orders)} and {as_number(found.shuffled_orders)}.",
    )


def controls_answer(category: str, means: Means) -> Answer:
    """The cosine with and without positions. The other controls are the detail."""
    static, off, model, mixed = (f"{mean.value:.4f}" if (mean := means[name]) else "" for name in _CONTROLS)
    switched = (
        f"positions switched off give {off}"
        if off
        else "positions cannot be switched off in this architecture"
    )
    return Answer(
        f"{_for(category)}, {switched}, and the model as it is gives {model}.",
        f"Word embeddings alone give {static}, and a full shuffle {mixed}.",
    )


def controls_chart(by_category: Mapping[str, Means]) -> charts.Figure:
    """A row for each control."""
    return charts.cosines(by_category, _CONTROLS)


def length_answer(found: LengthSummary) -> Answer:
    """The cosine with no context and with the most."""
    return Answer(
        f"{_for(found.category)}, the cosine goes from {found.alone:.4f} alone to {found.with_context:.4f} "
        "in a long text.",
        f"The longest has {found.words} words of context.",
    )


def orders_chart(means: Means) -> charts.Figure:
    """A row for each way to move three entities."""
    return charts.cosines({"swap": means}, _ORDERS)


def orders_caption(rows: pd.DataFrame) -> str:
    """For the rows of `three_entities`."""
    sentences = rows["cluster"].nunique()
    return f"Three entities in {sentences} bundled sentences: look at whether moving more of them helps."


def orders_table(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows of `three_entities`, with each order named."""
    return rows[["text_a", "text_b"]].assign(order=rows["moved"].map(_ORDERS), cosine=rows["cosine"])


def probe_answer(found: Probe) -> Answer:
    """Whether the roles, or only the order, can be read from the pooled vector."""
    if found.beats_chance(found.both_voices):
        partly = found.both_voices.value < 0.9
        verdict = (
            "Some of the roles survive pooling, and cosine ignores them"
            if partly
            else "The roles survive pooling"
        )
    elif found.beats_chance(found.active):
        verdict = "Word order survives pooling, but not the roles"
    else:
        verdict = "A linear probe finds neither order nor roles"
    return Answer(
        f"{verdict}: a simple classifier reads who acts {percent(found.both_voices.value)} of the time.",
        f"It names who acts in {as_percent(found.active)} of unseen active sentences and "
        f"{as_percent(found.both_voices)} with passives mixed in, against {percent(found.shuffled.value)} on "
        "shuffled labels.",
    )


def _probes(found: Probe) -> dict[str, Estimate]:
    return {_PROBES[field.name]: getattr(found, field.name) for field in fields(found)}


def probe_chart(found: Probe) -> charts.Figure:
    """A row for each test."""
    return charts.intervals({"Who acts? Accuracy on unseen verbs and partners": _probes(found)})


def probe_table(found: Probe) -> pd.DataFrame:
    """A row for each test."""
    return pd.DataFrame(
        {"test": name, **estimate_columns("accuracy", e)} for name, e in _probes(found).items()
    )
