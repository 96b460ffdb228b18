"""The views of the Why page. Each draws itself, and returns its answer in one sentence."""

from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st

from core.pairs import PairSet
from core.presentation import Answer, charts
from core.presentation import layers as words
from core.scoring import Scorer
from core.studies import layers
from core.studies.typed_pair import opening_pair

from . import output, text
from .work import attempt


@dataclass(frozen=True)
class Subject:
    """The model that is looked into, the typed pair, and the suite that it is set beside."""

    model: Scorer
    pair: PairSet
    suite: PairSet

    def measure(self, measurement: layers.Measurement) -> pd.DataFrame | None:
        """The suite's rows and then the typed pair's, as far as they are measured."""
        model, name = self.model, measurement.__name__
        suite = layers.studied(self.suite, *layers.MEASUREMENTS[measurement])
        parts = [
            attempt(
                model, (name, suite.digest), partial(measurement, model, suite), extra_seconds=len(suite) / 10
            ),
            attempt(
                model, (name, self.pair.digest), partial(measurement, model, self.pair), subject="this pair"
            ),
        ]
        found = [part for part in parts if part is not None and len(part)]
        return pd.concat(found, ignore_index=True) if found else None

    def lead(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows that the answer speaks of: a pair that the user chose, or else any swaps."""
        return layers.leading_rows(rows, prefer_typed=self.pair.pairs != [opening_pair()])


def _primer(subject: Subject) -> Answer:
    model, (pair,) = subject.model, subject.pair.pairs
    if not (
        found := attempt(model, ("primer", pair), partial(layers.primer, model, pair), subject="this pair")
    ):
        return Answer("")
    output.chart(charts.primer(found, pair), "primer", wide=True)
    text.note(words.primer_caption(found))
    return words.primer_answer(found)


def _tokens(subject: Subject) -> Answer:
    model, (pair,) = subject.model, subject.pair.pairs
    if not (
        found := attempt(model, ("tokens", pair), partial(layers.tokens, model, pair), subject="this pair")
    ):
        return Answer("")
    left, right = st.columns([1.2, 1], gap="medium")
    with left:
        output.chart(charts.token_heat_map(found), "tokens")
    with right:
        output.chart(charts.token_moves(found), "moves")
    text.note(words.tokens_caption(found))
    with (place := output.fold("The same, averaged over the suite", "moves")):
        if place.open and (rows := subject.measure(layers.layers)) is not None:
            output.table(layers.moves_by_category(rows), "moves", digits=4)
    return words.tokens_answer(found)


def _layers(subject: Subject) -> Answer:
    if (rows := subject.measure(layers.layers)) is None:
        return Answer("")
    output.chart(charts.tokens_by_layer(rows), "layers", wide=True)
    text.note(words.LAYERS)
    with (place := output.fold("After the averaging too, with intervals", "layers")):
        if place.open:
            output.chart(charts.by_layer(rows), "pooled", wide=True)
            output.table(rows, "layers", digits=4)
    return words.layers_answer(layers.layer_summary(subject.lead(rows)))


def _theorem(subject: Subject) -> Answer:
    if (rows := subject.measure(layers.theorem)) is None:
        return Answer(words.NO_THEOREM)
    if not (rows["category"] == "typed").any():
        text.warn([words.PAIR_NOT_IN_THEOREM])
    output.chart(charts.predicted_against_observed(rows), "theorem", wide=True)
    text.note(words.THEOREM)
    st.markdown(words.THEOREM_MARKDOWN)
    output.folded_table("Every pair", "theorem", lambda: rows.drop(columns="cluster"), digits=4)
    return words.theorem_answer(layers.perturbation(subject.lead(rows)))


def _controls(subject: Subject) -> Answer:
    if (rows := subject.measure(layers.controls)) is None:
        return Answer("")
    rows = rows[rows["same_tokens"] | (rows["category"] == "typed") | ~rows["same_tokens"].any()]
    shown = (rows["category"].iloc[0], "typed")
    output.chart(
        words.controls_chart({k: layers.control_means(rows[rows["category"] == k]) for k in shown}),
        "controls",
    )
    text.note(words.CONTROLS)
    if not rows["same_tokens"].all():
        text.note(words.OTHER_TOKENS)
    output.folded_table("Every pair", "controls", lambda: rows.drop(columns="cluster"), digits=6)
    lead = subject.lead(rows)
    return words.controls_answer(lead["category"].iloc[0], layers.control_means(lead))


def _length(subject: Subject) -> Answer:
    model, (left, right) = subject.model, st.columns(2, gap="medium")
    if (triples := attempt(model, ("triples",), partial(layers.three_entities, model))) is not None:
        with right:
            output.chart(words.orders_chart(layers.order_means(triples)), "triples")
            text.note(words.orders_caption(triples))
            output.folded_table("Every order", "triples", lambda: words.orders_table(triples), digits=4)
    if (rows := subject.measure(layers.by_length)) is None:
        return Answer("")
    with left:
        if not (rows["category"] == "typed").any():
            text.warn([words.PAIR_TOO_LONG])
        output.chart(charts.by_length(rows), "length")
        text.note(words.LENGTH)
        output.folded_table("Every length, with intervals", "length", lambda: rows, digits=4)
    return words.length_answer(layers.length_summary(subject.lead(rows)))


def _probe(subject: Subject) -> Answer:
    if not (found := attempt(subject.model, ("probe",), partial(layers.linear_probe, subject.model))):
        return Answer("")
    output.chart(words.probe_chart(found), "probe")
    text.note(words.PROBE)
    output.folded_table("The figures, with their n", "probe", lambda: words.probe_table(found))
    return words.probe_answer(found)


VIEWS = {
    "Primer": ("How an embedding is made", _primer),
    "Layers": ("Where the order is lost", _layers),
    "Tokens": ("Detail: token by token", _tokens),
    "Controls": ("Detail: with no positions", _controls),
    "Length": ("Detail: in longer texts", _length),
    "Probe": ("Detail: is it really gone?", _probe),
    "Theorem": ("Detail: the paper's theorem", _theorem),
}
"""By the name in the URL: the title in the menu, and the view."""
