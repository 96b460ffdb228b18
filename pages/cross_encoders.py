"""Cross-encoders."""

from pages.widgets.frame import open_page

page = open_page("Cross-encoders")  # Before the slow imports.

from functools import partial

import pandas as pd
import streamlit as st

from core.analyses import ranking
from core.analyses.judged import estimate_columns
from core.figures import comparisons
from core.figures.pair_points import model_against_model
from core.models.registry import DEFAULT_VERIFIER, SCALES, ModelSpec, of_method
from core.pairs.pair_set import DIFFERENT, SAME
from core.scoring.caveats import caveats
from core.scoring.cost import NOISE, TIMED_PAIRS, levelled, seconds_per_pair
from pages.widgets import controls, output, text
from pages.widgets.results import Results
from pages.widgets.session import remembered
from pages.widgets.work import attempt

VIEWS = ["By category", "Overall", "Pair by pair", "Errors", "Cost"]
"""The first two rank pairs, so they need both labels."""


def named(spec: ModelSpec) -> str:
    return f"{spec.name} ({spec.task if spec.method == 'cross-encoder' else 'bi-encoder'})"


def by_category(results: Results) -> None:
    values = remembered(("heat", results.key), lambda: ranking.auc_by_category(results.judged))
    if values.empty:
        return
    output.chart(
        comparisons.auc_heat_map(values, [named(s) for s in results.specs.values()]), "heat", wide=True
    )
    text.note(
        "AUC, which needs no scale or threshold: how often a pair of the category ranks on the right side of "
        "a pair with the other label. Below 0.5 a model prefers the wrong meaning."
    )
    output.downloads(lambda: values.reset_index(names="model"), "auc-by-category")


def overall(results: Results) -> None:
    judged = {named(spec): results.judged[name] for name, spec in results.specs.items()}
    measures = remembered(
        ("overall", results.key),
        lambda: {
            "AUC": {name: one.auc() for name, one in judged.items()},
            "Triplet accuracy": {name: one.triplet_accuracy() for name, one in judged.items()},
        },
    )
    if applying := {title: rows for title, rows in measures.items() if any(rows.values())}:
        output.chart(comparisons.intervals(applying), "overall", wide=True)
    text.note("Whiskers are 95% intervals. Triplet accuracy needs families, which the roles pairs have.")
    rows = [
        {"model": name, **estimate_columns("auc", auc), **estimate_columns("triplets", triplets)}
        for name, auc, triplets in zip(results.specs, *(m.values() for m in measures.values()), strict=True)
    ]
    output.folded_table("The figures, with their n", "overall", lambda: pd.DataFrame(rows))


def pair_by_pair(results: Results, bi: ModelSpec, cross: ModelSpec) -> None:
    titles = f"{bi.name}: cosine", f"{cross.name}: {SCALES[cross.scale].title}"
    first, second = results.tables[bi.name], results.tables[cross.name]
    output.pair_chart(
        model_against_model(first, second, titles, (bi.threshold, cross.threshold)),
        "versus",
        [first],
        cross=cross.name,
    )
    text.note(
        "Both accept the pairs at top right. The cross-encoder overrules those at bottom right. Click a pair "
        "to open it."
    )


def failures(results: Results, cross: ModelSpec) -> None:
    judged = results.judged[cross.name]
    errors = ranking.errors(results.tables[cross.name], judged, cross.threshold)
    if not (judged.same | judged.different).any():
        text.line("These pairs have no labels, so no error can be told.")
        return
    counted = f"At {cross.threshold:g}, {cross.name} errs on {len(errors):,} of these pairs."
    text.line(f"{counted} {ranking.weakest_category(cross, judged)}")
    output.table(errors, "cross-errors", height=380, row_height=66)


def cost(results: Results) -> None:
    seconds = {named(s): attempt(s, "timing", partial(seconds_per_pair, s)) for s in results.specs.values()}
    known = levelled({name: 1000 * value for name, value in seconds.items() if value is not None})
    output.chart(comparisons.bars(known, "milliseconds a pair, roughly"), "cost")
    text.note(
        f"Timed on {TIMED_PAIRS} bundled pairs, cross-encoders in both directions; stored times are from the "
        f"machine that stored them. Times within {NOISE:g}× of each other are shown as equal: that much is "
        "noise. A bi-encoder pays once for each sentence, a cross-encoder for every pair."
    )
    output.downloads(lambda: pd.DataFrame(known.items(), columns=["model", "ms_per_pair"]), "cost")


with page as top:
    with (bar := controls.row()):
        model = controls.pick_model()
        suite = controls.pick_data()
    data = controls.load_data(suite, 500)
    ranked = {SAME, DIFFERENT} <= set(data.frame["label"])
    view = controls.views(VIEWS if ranked else VIEWS[2:], "compare")
    with bar:
        single = view in {"Pair by pair", "Errors"}
        chosen = (
            controls.pick_verifier("Cross-encoder", "against", nli_only=False) if single else DEFAULT_VERIFIER
        )
    spec = controls.embedding_spec(model)
    if not (found := controls.specs_of([chosen])):
        st.stop()
    (cross,) = found
    results = Results(data).add(spec)
    shown = st.container()
    for other in dict.fromkeys([*of_method("cross-encoder"), cross]):
        results.add(other, unasked=other == cross)
    specs = list(results.specs.values())
    text.answer(top, remembered(("cross", results.key), lambda: ranking.headline(specs, results.judged)))
    with shown:
        if view == "By category":
            by_category(results)
            weak = remembered(
                ("weak", results.key),
                lambda: [
                    ranking.weakest_category(s, results.judged[s.name]) for s in specs if s.task == "NLI"
                ],
            )
            if any(weak):
                text.line(f"Where NLI fails: {' '.join(weak)}")
        elif view == "Overall":
            overall(results)
        elif view == "Cost":
            cost(results)
        elif cross.name in results.specs and view == "Errors":
            failures(results, cross)
        elif {model, cross.name} <= results.specs.keys():
            pair_by_pair(results, spec, cross)
        text.warn(caveat for one in specs for caveat in caveats(one, results.tables[one.name]))
    if results.tables:
        output.folded_table("Every pair's score, in both directions", "scores", results.table, digits=4)
