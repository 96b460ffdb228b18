"""The paper's claims at a glance."""

import pandas as pd

from ..names import DIFFERS, HOLDS, NOT_MEASURED
from .style import BAD, GOOD, NEUTRAL, Figure, figure, hover, rows_axis

_MARKS = {HOLDS: (GOOD, "circle"), DIFFERS: (BAD, "x"), NOT_MEASURED: (NEUTRAL, "circle-open")}


def verdicts_by_model(claims: pd.DataFrame) -> Figure:
    """A row for each model, with a mark for each of its checks."""
    models = claims["model"].unique().tolist()
    rows = claims.assign(x=claims.groupby("model").cumcount(), y=claims["model"].map(models.index))
    # A model with a single check shares its row with the next ones, or the chart would be mostly empty.
    alone = rows.groupby("model")["x"].transform("size") == 1
    full = [model for model in models if model not in set(rows.loc[alone, "model"])]
    rows.loc[alone, "x"], rows.loc[alone, "y"] = range(alone.sum()), len(full)
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": f"{verdict} ({len(own)})",
            "x": own["x"].tolist(),
            "y": own["y"].tolist(),
            "marker": {"color": colour, "symbol": symbol, "size": 14},
            "hovertext": [
                f"<b>{row.section} {hover(row.claim)}</b>, {row.model}<br>the paper's: {hover(row.paper)}"
                f"<br>ours: {hover(row.measured or NOT_MEASURED)}"
                for row in own.itertuples()
            ],
            "hoverinfo": "text",
        }
        for verdict, (colour, symbol) in _MARKS.items()
        for own in [rows[rows["verdict"] == verdict]]
    ]
    return figure(traces, 165, xaxis={"visible": False}, yaxis=rows_axis([*full, "other models"]))
