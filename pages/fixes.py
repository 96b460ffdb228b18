"""Fixes."""

from pages.widgets.frame import open_page

page = open_page("Fixes")  # Before the slow imports.

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.analyses import scoreboard
from core.analyses.judged import estimate_columns
from core.figures import comparisons, remedies
from core.models.registry import DEFAULT_MODEL, REPAIRED_MODEL, ModelSpec, registry
from core.scoring.caveats import caveats
from core.training import results as trained
from pages.widgets import controls, output, pair_card, pair_editor, text
from pages.widgets.results import Results
from pages.widgets.session import remembered
from pages.widgets.work import attempt

RULES = ["Usual threshold", "Strict threshold"]


def entry(results: Results, spec: ModelSpec, strict: bool) -> scoreboard.Entry:
    cost = attempt(spec, "profile", partial(scoreboard.profile, spec))
    rows, judged = results.tables[spec.name], results.judged[spec.name]
    threshold = attempt(spec, "strict", partial(scoreboard.strict_threshold, spec)) if strict else None
    compute = partial(scoreboard.entry, spec, rows, judged, threshold or spec.threshold, cost)
    return remembered(("entry", judged, threshold, cost), compute)


def on_a_pair(top: DeltaGenerator) -> None:
    text_a, text_b = pair_editor.type_pair()
    if not (text_a and text_b):
        text.answer(top, "Type two sentences, and press Enter.")
        return
    text.pair(text_a, text_b)
    place = st.container()
    results = Results(pair_card.typed((text_a, text_b))).add(*scoreboard.remedies())
    scores = {spec: results.tables[name]["score"].iloc[0] for name, spec in results.specs.items()}
    text.answer(top, scoreboard.pair_headline(scores))
    with place:
        text.cards(
            replace(
                pair_card.score_card(spec, next(results.tables[name].itertuples())),
                title=scoreboard.remedy_name(spec),
            )
            for name, spec in results.specs.items()
        )
        if DEFAULT_MODEL in results.specs:
            text.warn(caveats(results.specs[DEFAULT_MODEL], results.tables[DEFAULT_MODEL]))


def repaired_model(top: DeltaGenerator) -> None:
    specs = [registry()[DEFAULT_MODEL], registry()[REPAIRED_MODEL]]
    found = {
        spec.name: known
        for spec in specs
        if (known := attempt(spec, "unseen", partial(trained.unseen_results, spec)))
    }
    if len(found) == len(specs):
        text.answer(top, trained.headline(*found.values()))
    output.chart(comparisons.intervals(found), "repaired", wide=True)
    text.note(
        "Before and after training, on bundled pairs. The held-out rows are triplet accuracy on words and "
        "constructions that training never showed. The swaplens train command does this for any bi-encoder."
    )
    rows = [
        {"model": m, "measure": n, **estimate_columns("value", e)}
        for m, one in found.items()
        for n, e in one.items()
    ]
    output.folded_table("The figures, with their n", "repaired", lambda: pd.DataFrame(rows))


FIXED = {"On a pair": on_a_pair, "Repaired model": repaired_model}
"""The views that bring their own pairs."""

with page as top:
    with controls.row():
        picking = st.container(width="content")
        view = controls.views(["Scoreboard", "Cost", "On a pair", "Repaired model"], "fix")
        strict = view == "Scoreboard" and controls.views(RULES, "rule") == RULES[1]
    with picking:
        suite = controls.pick_data(disabled=view in FIXED)
    if view in FIXED:
        FIXED[view](top)
        st.stop()
    data = scoreboard.roles_and_other_edits() if suite == "roles" else controls.load_data(suite, 1000)
    shown = st.container()
    results = Results(data).add(*scoreboard.remedies())
    entries = scoreboard.ranked([entry(results, spec, strict) for spec in results.specs.values()])
    text.answer(top, scoreboard.headline(entries))
    with shown:
        if view == "Cost" and entries:
            output.chart(remedies.accuracy_against_cost(entries), "cost", wide=True)
            text.note(
                "Up and left is better. Methods that run the same network share one time. Bytes are what an "
                "index must keep for a sentence. Whiskers are 95% intervals."
            )
        elif entries:
            output.chart(remedies.scoreboard(entries), "scoreboard", wide=True)
            rule = "0.85" + ", raised as far as it takes to reject 90% of the swaps suite's swaps" * strict
            text.note(
                f"The threshold is {rule}. Blue is right, and a method must fill its whole row. Triplets "
                "leave out unrelated sentences, and need no threshold. Hover for n and the interval. "
                f"§ is the section of the paper. {scoreboard.remarks(entries)}"
            )
    if entries:
        output.folded_table(
            "Every figure, with its n and interval", "scoreboard", lambda: scoreboard.table(entries)
        )
        output.folded_table("Every pair's score", "scores", results.table, digits=4)
