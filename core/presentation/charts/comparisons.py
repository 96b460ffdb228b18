"""Charts that set models beside each other."""

import re
from collections.abc import Mapping, Sequence

import pandas as pd

from ...evaluation.stats import Estimate
from ..numbers import as_number, as_percent, percent
from .style import (
    DIVERGING,
    GOOD,
    INK,
    NEUTRAL,
    Figure,
    figure,
    label,
    note,
    panels,
    rows_axis,
    safe,
    vertical,
)

_CHANCE = "rgba(128,128,128,0.35)"
"""Faint, since figures are written across the line."""


def auc_heat_map(values: pd.DataFrame, row_names: Sequence[str]) -> Figure:
    """Models down, categories across."""
    trace = {
        "type": "heatmap",
        "z": values.to_numpy().round(3).tolist(),
        "zmin": 0,
        "zmax": 1,
        "colorscale": DIVERGING,
        "texttemplate": "%{z:.2f}",
        "textfont": {"size": 16, "color": INK},
        "xgap": 3,
        "ygap": 3,
        "colorbar": {
            "tickvals": [0, 0.5, 1],
            "ticktext": ["0 backwards", "0.5 chance", "1 perfect"],
            "thickness": 12,
        },
        "hovertemplate": "AUC %{z:.3f}<extra></extra>",
    }
    names = [label(category).replace(" ", "<br>", 1) for category in values.columns]
    across = {"tickvals": list(range(len(names))), "ticktext": names, "side": "top"}
    down = rows_axis([safe(name) for name in row_names])
    return figure([trace], 80 + 44 * len(values), xaxis=across, yaxis=down)


def intervals(measures: Mapping[str, Mapping[str, Estimate | None]], *, chance: float | None = 0.5) -> Figure:
    """A panel for each measure, with a row for each name: the value and its 95% interval."""
    names = list(dict.fromkeys(name for rows in measures.values() for name in rows))
    lowest = min((e.low for rows in measures.values() for e in rows.values() if e), default=0)
    titles = [f"<b>{safe(measure, 60)}</b>" for measure in measures]
    axes, layout = panels(titles, 0.05, range=[min(lowest, 0) - 0.04, 1.06], showgrid=True)
    traces = []
    for axis, rows in zip(axes, measures.values(), strict=True):
        known = {names.index(name): found for name, found in rows.items() if found}
        traces.append(
            {
                "type": "scatter",
                "mode": "markers+text",
                "xaxis": axis,
                "x": [e.value for e in known.values()],
                "y": list(known),
                "error_x": {
                    "array": [e.high - e.value for e in known.values()],
                    "arrayminus": [e.value - e.low for e in known.values()],
                    "color": NEUTRAL,
                },
                "text": [f"{e.value:.2f}" for e in known.values()],
                "textposition": "top center",
                "textfont": {"size": 12},
                "cliponaxis": False,
                "marker": {"color": GOOD, "size": 10},
                "hovertext": [as_number(e) for e in known.values()],
                "hoverinfo": "text",
            }
        )
    shapes = [] if chance is None else [vertical(chance, axis, color=_CHANCE) for axis in axes]
    down = {**rows_axis([safe(name) for name in names]), "range": [len(names) - 0.5, -0.8]}
    layout["margin"]["t"] = 30
    return figure(traces, 90 + 38 * len(names), showlegend=False, yaxis=down, shapes=shapes, **layout)


def bars(values: Mapping[str, float], axis_title: str) -> Figure:
    """A horizontal bar for each name."""
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": list(values.values()),
        "y": list(range(len(values))),
        "text": [f"{value:g}" for value in values.values()],
        "textposition": "auto",
        "marker": {"color": GOOD},
        "hoverinfo": "skip",
    }
    down = rows_axis([safe(name) for name in values])
    return figure([trace], 90 + 38 * len(values), xaxis={"title": axis_title}, yaxis=down)


def ranked_bars(
    rows: Sequence[tuple[str, Estimate, str]],
    axis_title: str,
    *,
    chance: float | None = 0.5,
    row_height: int = 36,
) -> Figure:
    """A bar for each name, share and colour, with its 95% interval. Names may hold markup."""
    found = [share for _, share, _ in rows]
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": [share.value for share in found],
        "y": list(range(len(rows))),
        "marker": {"color": [color for *_, color in rows]},
        "error_x": {
            "array": [share.high - share.value for share in found],
            "arrayminus": [share.value - share.low for share in found],
            "color": NEUTRAL,
            "thickness": 1.5,
            "width": 0,
        },
        "hovertext": [as_percent(share) for share in found],
        "hoverinfo": "text",
    }
    notes = [
        note(e.high, row, f" <b>{percent(e.value)}</b>", 17, xanchor="left") for row, e in enumerate(found)
    ]
    if chance:
        notes.append(note(chance, 1, "a coin toss", 14, yref="paper", yanchor="bottom"))
    longest = max(
        (len(line) for name, *_ in rows for line in re.sub("<[^b/][^>]*>|</?b>", "", name).split("<br>")),
        default=0,
    )
    return figure(
        [trace],
        75 + row_height * len(rows),
        fixed=(20 + 8 * longest, 64, 24, 50),  # The right margin holds a full bar's label.
        xaxis={
            "title": axis_title,
            "range": [0, 1.01],
            "tickformat": ".0%",
            "tickvals": [0, 0.25, 0.5, 0.75, 1],
        },
        yaxis={**rows_axis([name for name, *_ in rows]), "tickfont": {"size": 16}, "automargin": True},
        shapes=[vertical(chance, color=_CHANCE)] if chance else [],
        annotations=notes,
    )
