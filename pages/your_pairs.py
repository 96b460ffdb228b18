"""Your pairs."""

from pages.widgets.frame import open_page

page = open_page("Your pairs")  # Before the slow imports.

from dataclasses import replace

import pandas as pd
import streamlit as st

from core.analyses.verdict import DEFAULT_BUDGET, Assessed, Verdict
from core.config import MAX_PAIRS
from core.figures.errors import error_curves
from core.models.registry import BASELINE, DEFAULT_MODEL, SCALES, registry
from pages.widgets import controls, intake, output, own_pairs, session, text
from pages.widgets.controls import BOUND
from pages.widgets.results import Results
from pages.widgets.visitor import mine

SLOW_SAMPLE = 1000


def cut_key(scale: str) -> str:
    return "threshold" if scale == "cosine" else f"threshold_{scale}"


def pick_cut(scale: str) -> float:
    """No threshold carries over from one scale to another, so each has its own control."""
    if scale == "cosine":
        return controls.pick_threshold()
    label, usual = f"Threshold, {scale}", SCALES[scale].threshold
    return float(
        st.number_input(label, value=usual, step=0.01, format="%.4f", key=cut_key(scale), width=170, **BOUND)
    )


def offer_recommended(verdict: Verdict) -> None:
    best = verdict.best
    advised = verdict.recommendations[best.spec.name].threshold
    if advised is not None and advised != verdict.threshold(best):
        change = {cut_key(best.spec.scale): advised}
        st.button(f"Set the threshold to {advised:g}", on_click=st.session_state.update, args=(change,))


def details(verdict: Verdict, results: Results) -> None:
    view = controls.views(
        ["Advice", "Measures", "By category", "Do they differ?", "Worst errors", "Scores"], "detail"
    )
    if view == "Advice":
        for model in verdict.all:
            text.line(f"{model.spec.name}: {verdict.advice(model)}")
    elif view == "By category" and not verdict.categories():
        text.line("These pairs have no category column.")
    elif view in {"Measures", "By category"}:
        by_category = view == "By category"
        st.dataframe(verdict.readable(by_category=by_category), hide_index=True)
        text.note(
            "Brackets hold the 95% interval and n. A category with one label is ranked against the other "
            "label."
        )
        output.downloads(lambda: verdict.table(by_category=by_category), "measures")
    elif view == "Do they differ?":
        comparisons = verdict.comparisons()
        for sentence in [one.sentence for one in comparisons] or [
            "There are too few labelled pairs to compare models."
        ]:
            text.line(sentence)
        output.downloads(lambda: pd.DataFrame(comparisons), "comparisons")
    elif view == "Worst errors":
        worst = pd.concat(verdict.errors(model).assign(model=model.spec.name) for model in verdict.models)
        output.table(worst, "worst-errors", digits=4, column_order=["model", *worst.columns[:-1]])
    else:
        output.table(results.table(), "scores", digits=4)


with page as top:
    if mine().chose_own and "data" not in st.session_state and "data" not in st.query_params:
        st.session_state["data"] = controls.OWN  # A new tab opens on the pairs that were last in use.
    if not own_pairs.loader():
        text.answer(top, "What you gave cannot be read, so there is no verdict.")
        st.stop()
    with controls.row():
        names = controls.pick_models("Models", "models", [DEFAULT_MODEL], lambda spec: spec.name != BASELINE)
        suite = controls.pick_data()
        cutting = st.container(horizontal=True, vertical_alignment="bottom")
        budget = st.number_input(
            "False-match budget, %",
            0.0,
            100.0,
            100 * DEFAULT_BUDGET,
            1.0,
            "%g",
            key="budget",
            width=170,
            **BOUND,
        )
    own = mine().pairs if suite == controls.OWN else None
    mine().chose_own = own is not None
    if own is None and mine().pairs:
        text.note(
            f"These are the bundled “{suite}” pairs. For the ones that you loaded, set Pairs to “yours”."
        )
    elif own is None:
        text.note(
            f"An example on the bundled “{suite}” pairs. Load your own above: they stay on this machine."
        )
    else:
        intake.show_reading(own, "row-notes")
    specs = controls.specs_of(names)
    with cutting:
        cuts = {scale: pick_cut(scale) for scale in dict.fromkeys(spec.scale for spec in specs)}
    slow = (
        own is not None
        and len(own) > SLOW_SAMPLE
        and any(spec.source and not spec.has_vectors for spec in specs)
    )
    sampled = slow and not st.toggle(
        "Score every pair, though a chosen model is slow", key="everything", **BOUND
    )
    data = controls.load_data(suite, SLOW_SAMPLE if sampled else MAX_PAIRS)
    results = Results(data).add(*specs)
    if not results.specs:
        text.answer(top, "These pairs are not scored yet: see below." if names else "Choose a model.")
        st.stop()

    def assessed(name: str, source: Results) -> Assessed:
        judged = source.judged[name]
        return session.remembered(
            ("assessed", judged), lambda: Assessed(source.specs[name], source.tables[name], judged)
        )

    if sampled and own:
        data = replace(
            data, understood=(*data.understood, f"These are a random sample of {len(own):,} pairs.")
        )
    verdict = Verdict(
        data,
        [assessed(name, results) for name in results.specs],
        assessed(BASELINE, Results(results.data).add(registry()[BASELINE])),
        {name: cuts[spec.scale] for name, spec in results.specs.items()},
        budget / 100,
    )
    text.answer(top, verdict.headline())
    offer_recommended(verdict)
    output.chart(error_curves(verdict), "errors", wide=len(verdict.all) > 1)
    text.warn([*verdict.limits(), *verdict.caveats()])
    details(verdict, results)
    output.report_button(verdict, None)
