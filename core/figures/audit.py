"""Charts of an audit."""

import pandas as pd

from ..auditing.collisions import Collisions
from ..auditing.decision import Decision
from ..auditing.stress import error_rate
from .comparisons import intervals
from .style import BAD, GOOD, NEUTRAL, Figure, figure, panels, rows_axis, vertical


def by_difference(found: Collisions) -> Figure:
    rows = found.rows
    names = rows["difference"].value_counts().index.tolist()
    groups = {
        "Suspect": (rows["suspect"].eq(True), BAD, "x"),
        "Cleared": (rows["suspect"].eq(False), GOOD, ""),
        "Unverified": (rows["suspect"].isna(), NEUTRAL, "."),
    }
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": rows["difference"][among].value_counts().reindex(names, fill_value=0).tolist(),
            "y": list(range(len(names))),
            "marker": {
                "color": colour,
                "pattern": {"shape": pattern, "solidity": 0.1, "fillmode": "overlay"},
            },
            "hoverinfo": "x+name",
        }
        for name, (among, colour, pattern) in groups.items()
        if among.any()
    ]
    legend = {"orientation": "h", "yanchor": "bottom", "y": 1.01, "x": 0, "traceorder": "normal"}
    across = {"title": "pairs, by what differs"}
    return figure(
        traces, 340, barmode="stack", xaxis=across, yaxis=rows_axis(names), showlegend=True, legend=legend
    )


def stress_chart(table: pd.DataFrame) -> Figure:
    titles = {"changed": "Meaning changed, yet matched", "kept": "Meaning kept, yet dropped"}
    measures = {
        title: {
            f"{row.edit} (n={row.wrong_n})": error_rate(row)
            for row in table[table["meaning"] == meaning].itertuples()
        }
        for meaning, title in titles.items()
    }
    return intervals({title: rows for title, rows in measures.items() if rows}, chance=None)


def decision_chart(decision: Decision) -> Figure:
    curve = decision.curve()
    (real, made), layout = panels(
        ["<b>Your collisions</b>", "<b>Edits with known answers</b>"], 0.1, title="threshold"
    )
    layout["xaxis2"]["anchor"] = "y2"
    stopped = curve["suspects_through"] * 0
    lines = [
        ("Let through, cosine alone", real, curve["suspects_through"], BAD, "solid"),
        ("Let through, with the verifier", real, stopped, BAD, "dot"),
        ("Kept, cosine alone", real, curve["matches_kept"], GOOD, "solid"),
        ("Kept, with the verifier", real, curve["matches_kept"], GOOD, "dot"),
        ("Let through, cosine alone", made, curve["changed_edits_through"], BAD, "solid"),
        ("Let through, with the verifier", made, curve["changed_edits_through_verified"], BAD, "dot"),
        ("Kept, cosine alone", made, curve["harmless_edits_kept"], GOOD, "solid"),
        ("Kept, with the verifier", made, curve["harmless_edits_kept_verified"], GOOD, "dot"),
    ]
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": name,
            "legendgroup": name,
            "showlegend": axis == real,
            "xaxis": axis,
            "yaxis": axis.replace("x", "y"),
            "x": curve["threshold"][values.notna()].tolist(),
            "y": values.dropna().tolist(),
            "line": {"color": colour, "dash": dash, "width": 3},
            "customdata": curve["verifier_seconds"][values.notna()].tolist() if axis == real else None,
            "hovertemplate": "%{y} at %{x}; verifying adds %{customdata:.1f} s"
            if axis == real
            else "%{y:.0%} at %{x}",
        }
        for name, axis, values, colour, dash in lines
    ]
    return figure(
        traces,
        370,
        yaxis={"title": "pairs", "rangemode": "tozero"},
        yaxis2={"anchor": "x2", "tickformat": ".0%", "range": [-0.02, 1.02]},
        shapes=[vertical(decision.collisions.threshold, axis, width=1) for axis in (real, made)],
        legend={"orientation": "h", "yanchor": "bottom", "y": 1.12, "x": 0},
        **layout,
    )
