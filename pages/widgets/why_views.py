"""The views of the Why page. Each draws itself, and returns its answer in one sentence."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from core.analyses.judged import estimate_columns
from core.explain import length, probe, views
from core.explain.studies import STUDIES, Measurement
from core.figures import comparisons, inside
from core.models.registry import ModelSpec
from core.pairs.pair_set import PairSet, title

from . import output, text
from .pair_editor import opening_pair
from .work import attempt


@dataclass(frozen=True)
class Subject:
    spec: ModelSpec
    pair: PairSet
    suite: PairSet

    def measure(self, measurement: Measurement) -> pd.DataFrame | None:
        """The suite's rows and then the typed pair's, as far as they are measured."""
        spec, suite, name = self.spec, views.studied(self.suite, *STUDIES[measurement]), measurement.__name__
        parts = [
            attempt(
                spec, (name, suite.digest), lambda: measurement(spec, suite), extra_seconds=len(suite) / 10
            ),
            attempt(
                spec, (name, self.pair.digest), lambda: measurement(spec, self.pair), subject="this pair"
            ),
        ]
        found = [part for part in parts if part is not None and len(part)]
        return pd.concat(found, ignore_index=True) if found else None

    def lead(self, rows: pd.DataFrame) -> tuple[pd.DataFrame, str]:
        """The rows that the answer speaks of: a pair that the user chose, or else any swaps."""
        wanted = ["swap"] if self.pair.pairs == [opening_pair()] else ["typed", "swap"]
        category = next(
            name for name in [*wanted, rows["category"].iloc[0]] if (rows["category"] == name).any()
        )
        name = {"swap": "swaps", "typed": "this pair"}.get(category, f"“{title(category)}” pairs")
        return rows[rows["category"] == category], name


def _moves_in_suite(subject: Subject) -> None:
    if (rows := subject.measure(views.layers)) is None:
        return
    last = rows[rows["layer"] == rows["layer"].max()]
    moved = (1 - last.pivot(index="category", columns="measure", values="cosine")).reset_index()
    moved = moved.merge(last[["category", "n"]].drop_duplicates())
    output.table(moved.rename(columns={"tokens": "tokens_moved", "pooled": "mean_moved"}), "moves", digits=4)


def tokens(subject: Subject) -> str:
    spec, (pair,) = subject.spec, subject.pair.pairs
    found = attempt(spec, ("tokens", pair), lambda: views.tokens(spec, pair), subject="this pair")
    if found is None:
        return ""
    left, right = st.columns([1.2, 1], gap="medium")
    with left:
        output.chart(inside.token_heat_map(found), "tokens")
    with right:
        output.chart(inside.token_moves(found), "moves")
    cut = (
        f" Only the first {len(found['a'])} tokens are drawn. The answer counts them all."
        if found["cut"]
        else ""
    )
    text.note(f"The first bar is how much of the tokens' movement, below it, survives pooling.{cut}")
    if (place := output.fold("The same, averaged over the suite", "moves")).open:
        with place:
            _moves_in_suite(subject)
    return (
        f"From A to B a token's vector moves by {found['average_move']:.3f} on average and by "
        f"{found['largest_move']:.3f} at most, while their mean moves by {found['mean_moved']:.3f}."
    )


def layers(subject: Subject) -> str:
    if (rows := subject.measure(views.layers)) is None:
        return ""
    output.chart(inside.by_layer(rows), "layers", wide=True)
    text.note(
        "Look at the swaps on the left: the nearer to 1, the less the tokens register the order before "
        "pooling."
    )
    output.folded_table("Every layer, with intervals", "layers", lambda: rows, digits=4)
    lead, name = subject.lead(rows)
    by_token, pooled = (lead.loc[lead["measure"] == measure, "cosine"] for measure in ("tokens", "pooled"))
    return (
        f"For {name}, tokens are least alike at layer {by_token.argmin()} ({by_token.min():.3f}). The pooled "
        f"cosine is {pooled.iloc[0]:.4f} at the input and {pooled.iloc[-1]:.4f} at the last layer."
    )


def theorem(subject: Subject) -> str:
    if (rows := subject.measure(views.theorem)) is None:
        return "The theorem needs pairs with the same tokens on both sides, and none is measured here."
    if not (rows["category"] == "typed").any():
        text.warn(["Your pair is not drawn: the theorem needs the same tokens in A and in B."])
    output.chart(inside.predicted_against_observed(rows), "theorem", wide=True)
    text.note("Look at the distance from the dashed line, on which the prediction is right.")
    st.markdown(
        "Each token vector is split as $h_i = c_i + \\delta_i$, so a sentence's vector is $\\bar c + "
        "\\bar\\delta$, and $r = \\lVert\\bar\\delta\\rVert / \\lVert\\bar c\\rVert$. The paper does not "
        "define $c_i$, so here are two readings.\n- **The two orders:** $c_i$ is the token's mean vector in "
        "A and B. The perturbations are then opposite, and $\\cos = (1 - r^2)/(1 + r^2)$. This is nearly an "
        "identity: it fits, but explains little.\n- **Shuffled orders:** $c_i$ is the token's mean vector "
        "over random orders. If the perturbations are "
        "unrelated, $\\cos = 1/\\sqrt{(1 + r_A^2)(1 + r_B^2)}$. Points above the line show that A and B "
        "share theirs."
    )
    output.folded_table("Every pair", "theorem", lambda: rows.drop(columns="cluster"), digits=4)
    lead, name = subject.lead(rows)
    near, wide = (views.column_mean(lead, column) for column in ("ratio", "ratio_all_orders"))
    if not (near and wide):
        return ""
    return (
        f"For {name}, the perturbation is {near.value:.3f} of the content, measured between the two "
        f"orders, and {wide.value:.3f} measured against shuffled orders."
    )


def controls(subject: Subject) -> str:
    if (rows := subject.measure(views.controls)) is None:
        return ""
    rows = rows[rows["same_tokens"] | (rows["category"] == "typed") | ~rows["same_tokens"].any()]
    lead, name = subject.lead(rows)
    groups = {kind: rows[rows["category"] == kind] for kind in (rows["category"].iloc[0], "typed")}
    means = {
        category: {label: views.column_mean(own, column) for column, label in views.CONTROLS.items()}
        for category, own in groups.items()
    }
    output.chart(inside.cosines(means, list(views.CONTROLS.values())), "controls")
    text.note("Look at the first two rows: with no positions, the same tokens in any order give exactly 1.")
    if not rows["same_tokens"].all():
        text.note(
            "A pair here has other tokens on its two sides, so it falls short of 1 even with no positions."
        )
    output.folded_table("Every pair", "controls", lambda: rows.drop(columns="cluster"), digits=6)
    static, off, model, mixed = (
        f"{mean.value:.4f}" if (mean := views.column_mean(lead, column)) else "" for column in views.CONTROLS
    )
    switched = (
        f"positions switched off give {off}"
        if off
        else "positions cannot be switched off in this architecture"
    )
    return (
        f"For {name}, word embeddings alone give {static}, {switched}, the model gives {model}, and a full "
        f"shuffle {mixed}."
    )


def by_length(subject: Subject) -> str:
    spec, (left, right) = subject.spec, st.columns(2, gap="medium")
    if (triples := attempt(spec, "triples", lambda: length.three_entities(spec))) is not None:
        means = {str(order): views.column_mean(own, "cosine") for order, own in triples.groupby("order")}
        with right:
            output.chart(inside.cosines({"swap": means}, list(means)), "triples")
            text.note(
                f"Three entities in {triples['cluster'].nunique()} bundled sentences: look at whether moving "
                "more of them helps."
            )
            output.folded_table("Every order", "triples", lambda: triples.drop(columns="cluster"), digits=4)
    if (rows := subject.measure(length.by_length)) is None:
        return ""
    with left:
        if not (rows["category"] == "typed").any():
            text.warn(["Your pair is not drawn: it is already past the model's limit, or not yet measured."])
        output.chart(inside.by_length(rows), "length")
        text.note(
            "Look at whether swaps and paraphrases part or meet as the same context follows both texts. Each "
            f"line is a sample of up to {length.PAIRS_A_CATEGORY} pairs, for at most three categories."
        )
        output.folded_table("Every length, with intervals", "length", lambda: rows, digits=4)
    lead, name = subject.lead(rows)
    first, last = lead.iloc[0], lead.iloc[-1]
    return (
        f"For {name}, the cosine goes from {first.cosine:.4f} alone to {last.cosine:.4f} with {last.words} "
        "words of context."
    )


def linear_probe(subject: Subject) -> str:
    spec = subject.spec
    if (found := attempt(spec, "probe", lambda: probe.probe(spec))) is None:
        return ""
    output.chart(
        comparisons.intervals({"Who acts? Accuracy on unseen verbs and partners": dict(found)}), "probe"
    )
    text.note(
        "Look at the second row: word position alone answers the first, but only the roles answer both "
        "voices. The probe has sentences of its own, such as “Alice was thanked by the chef.”"
    )
    rows = [{"test": name, **estimate_columns("accuracy", value)} for name, value in found.items()]
    output.folded_table("The figures, with their n", "probe", lambda: pd.DataFrame(rows))
    return probe.headline(found)


VIEWS = {
    "Tokens": tokens,
    "Layers": layers,
    "Theorem": theorem,
    "Controls": controls,
    "Length": by_length,
    "Probe": linear_probe,
}
