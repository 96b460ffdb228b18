"""False and missed matches as the threshold moves."""

import numpy as np

from ...evaluation.thresholds import error_counts
from ...evaluation.verdict import Verdict
from ..names import model_name
from .distributions import spreads
from .style import BAD, GOOD, GREEN, Figure, figure, panels, safe, vertical

_POINTS = 300


def score_spreads(verdict: Verdict, height: int) -> Figure:
    """Each category's scores, in a panel for each model."""
    scores = [(f"<b>{safe(model_name(one.model), 24)}</b>", one.scores) for one in verdict.all]
    return spreads(scores, verdict.baseline.kinds, verdict.baseline.categories(), "score", height)


def error_curves(verdict: Verdict) -> Figure:
    """A panel for each model. With no labels there are no errors to draw, so the scores are drawn."""
    if not any(verdict.label_counts):
        return score_spreads(verdict, 280)
    axes, layout = panels(
        [f"<b>{safe(model_name(one.model), 24)}</b>" for one in verdict.all], title="threshold"
    )
    traces, shapes = [], []
    for axis, result in zip(axes, verdict.all, strict=True):
        counts = error_counts(result)
        counts = counts.iloc[
            np.unique(np.linspace(0, len(counts) - 1, min(_POINTS, len(counts))).astype(int))
        ]
        curves = (("false", result.different, BAD, "solid"), ("missed", result.same, GOOD, "dot"))
        traces += [
            {
                "type": "scatter",
                "mode": "lines",
                "name": f"{column.capitalize()} matches",
                "legendgroup": column,
                "showlegend": axis == "x",
                "xaxis": axis,
                "x": counts["up_to"].round(6).tolist(),
                "y": (counts[column] / among.sum()).round(4).tolist(),
                "line": {"color": colour, "dash": dash, "width": 3, "shape": "vh"},
                "hovertemplate": "%{y:.1%} at %{x:.4f}",
            }
            for column, among, colour, dash in curves
            if among.any()
        ]
        shapes.append(
            {**vertical(verdict.threshold(result), axis), "name": "Threshold", "showlegend": axis == "x"}
        )
        if (advised := verdict.recommendation(result).threshold) is not None:
            named = not any(shape["name"] == "Recommended" for shape in shapes)
            shapes.append(
                {
                    **vertical(advised, axis, color=GREEN, dash="solid"),
                    "name": "Recommended",
                    "showlegend": named,
                }
            )
    layout["margin"]["t"] = 30
    down = {"tickformat": ".0%", "range": [-0.02, 1.02]}
    return figure(traces, 280, yaxis=down, shapes=shapes, legend={"orientation": "v"}, **layout)
