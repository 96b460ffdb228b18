"""Paper check."""

from pages.widgets.frame import open_page

page = open_page("Paper check")  # Before the slow imports.

from functools import partial

import pandas as pd
import streamlit as st

from core.figures.verdicts import verdicts_by_model
from core.models import hub
from core.models.policy import policy
from core.paper import claims, tables
from core.paper.evidence import citation
from pages.widgets import controls, output, text
from pages.widgets.session import remembered
from pages.widgets.work import attempt

HEADINGS = {"paper": "The paper's", "measured": "Ours"}


def readable(table: pd.DataFrame) -> pd.DataFrame:
    def number(value: float) -> str:
        return (
            claims.NOT_MEASURED
            if pd.isna(value)
            else f"{value:.1e}"
            if 0 < abs(value) < 1e-6
            else f"{value:.4f}"
        )

    return table.assign(
        **{column: table[column].map(number) for column in ("paper", "measured", "difference")}
    )


with page as top:
    text.note(citation())
    shown = st.container()
    st.subheader("Models", anchor=False)
    text.note(
        "Nothing is filled in from the paper or from a related model. Once a model is downloaded, its rows "
        "fill in."
    )
    with policy(live=False):
        found = remembered("claims", claims.claims)
    waiting = set(found.loc[found["verdict"] == claims.NOT_MEASURED, "model"])
    measured = tuple(
        spec.name
        for spec in claims.checked_models()
        if spec.name in waiting
        and attempt(
            spec, "claims", partial(claims.measure_all, spec), patient=bool(hub.local_copy(spec.source))
        )
    )
    with shown, policy(live=False):
        if measured:
            found = remembered(("claims", measured), claims.claims)
        text.answer(top, claims.headline(found))
        output.chart(verdicts_by_model(found), "verdicts")
        chosen = controls.views(["Measured", "Holds", "Differs", "Not measured"], "verdict").lower()
        listed = found[
            found["verdict"] != claims.NOT_MEASURED if chosen == "measured" else found["verdict"] == chosen
        ]
        text.claim_list(listed)
        output.downloads(lambda: listed, "claims")

        st.subheader("The paper's tables, recomputed", anchor=False)
        name = controls.views(list(tables.TABLES), "table")
        text.line(tables.TABLES[name].about)
        table = remembered((name, measured), lambda: tables.recomputed(name))
        st.dataframe(readable(table).rename(columns=HEADINGS), hide_index=True)
        output.downloads(lambda: table, name.lower().replace(" ", "-"))
