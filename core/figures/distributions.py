"""How scores are spread in each category."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ..analyses.judged import Judged
from ..analyses.stats import Array
from .style import FAINT, Trace, colour, figure, label, marker, panels, rows_axis, safe, vertical


def _stretched(cosines: Any) -> Any:
    """An axis that gives room to the cosines near 1, where nearly all pairs are."""
    return -np.log10(1.02 - np.asarray(cosines))


def _spread(category: str, row: int, values: Array, axis: str, stretch: bool) -> Trace:
    low, first, median, third, high = np.percentile(values, [0, 25, 50, 75, 100]).tolist()
    summary = f"median {median:.3f}<br>middle half {first:.3f} to {third:.3f}<br>all {low:.3f} to {high:.3f}"
    if stretch:
        low, first, median, third, high = _stretched([low, first, median, third, high]).round(4).tolist()
    top, bottom = row - 0.3, row + 0.3
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "xaxis": axis,
        # One stroke: the lower whisker, the box, the upper whisker; then the median on its own.
        "x": [low, first, first, third, third, first, first, None, third, high, None, median],
        "y": [row, row, top, top, bottom, bottom, row, None, row, row, None, row],
        "line": {"color": colour(category), "width": 2},
        "marker": {**marker(category), "size": [0] * 11 + [11], "opacity": 1, "line": {"width": 0}},
        "hovertext": f"{label(category)}, n={len(values):,}<br>{summary}",
        "hoverinfo": "text",
    }


def spreads(
    panel_values: Sequence[tuple[str, Array]],
    kinds: Array,
    categories: list[str],
    axis_title: str | None,
    height: int,
    *,
    stretch: bool = False,
) -> go.Figure:
    """A box for each category, in a panel for each entry. Panel titles may hold markup."""
    titles = [title for title, _ in panel_values]
    ticks = [0, 0.8, 0.95, 1] if len(titles) > 2 else [0, 0.5, 0.8, 0.9, 0.95, 0.98, 1]
    across = {"tickvals": _stretched(ticks).tolist(), "ticktext": [*map(str, ticks)], "range": [-0.15, 1.8]}
    axes, layout = panels(
        titles,
        title=axis_title,
        showgrid=True,
        zeroline=False,
        tickangle=0,
        **(across if stretch else {"nticks": 5}),
    )
    masks = [kinds == category for category in categories]
    traces = [
        _spread(category, row, known, axis, stretch)
        for axis, (_, values) in zip(axes, panel_values, strict=True)
        for row, (category, mask) in enumerate(zip(categories, masks, strict=True))
        if len(known := values[mask & ~np.isnan(values)])
    ]
    layout["margin"]["t"] = 28
    return figure(traces, height, showlegend=False, yaxis=rows_axis([label(c) for c in categories]), **layout)


def by_model(models: Mapping[str, Judged], threshold: float) -> go.Figure:
    """Each model's categories against one threshold. The shaded side counts as a match."""
    first = next(iter(models.values()))
    categories = first.categories()
    values = [(f"<b>{safe(model, 22)}</b>", judged.scores) for model, judged in models.items()]
    chart = spreads(values, first.kinds, categories, None, 90 + 30 * max(len(categories), 5), stretch=True)
    cut = float(_stretched(threshold))
    axes, _ = panels(list(models))
    shade = {"type": "rect", "yref": "paper", "x0": cut, "x1": 1.8, "y0": 0, "y1": 1, "layer": "below"}
    shapes = [{**shade, "xref": axis, "fillcolor": FAINT, "line": {"width": 0}} for axis in axes]
    chart.layout["shapes"] = [*shapes, *(vertical(cut, axis) for axis in axes)]
    return chart


def among_categories(judged: Judged, score: float, axis_title: str, *, stretch: bool) -> go.Figure:
    """Where one pair's score falls among the bundled categories."""
    categories = judged.categories()
    chart = spreads(
        [("", judged.scores)],
        judged.kinds,
        categories,
        axis_title,
        70 + 22 * len(categories),
        stretch=stretch,
    )
    if not np.isnan(score):
        at = float(_stretched(score)) if stretch else score
        chart.layout["shapes"] = [vertical(at, dash="solid", color=colour("kept"), width=4)]
        place = {"x": at, "y": 1, "yref": "paper", "yanchor": "bottom", "showarrow": False}
        chart.layout["annotations"] = [{**place, "text": f"<b>this pair, {score:.3f}</b>"}]
    return chart
