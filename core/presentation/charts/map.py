"""Sentences on a plane, each pair joined by a line."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from ...evaluation.stats import Array
from ...pairs.pair_set import kinds, main_categories
from ...studies.map import SentenceMap, true_distance
from .distributions import spreads
from .style import NEUTRAL, Figure, Trace, colour, figure, hover, label, marker, scatter

_ONE_SPOT = 0.004
"""Of the map's width: about a pixel and a half."""


def _covered(rows: pd.DataFrame, kind: Array, starts: Array, ends: Array) -> dict[int, list[int]]:
    """Of the pairs that land on their common first sentence, the one drawn on top, with those under it."""
    reach = _ONE_SPOT * np.ptp(np.vstack([starts, ends]), axis=0).max()
    on_the_spot = (np.linalg.norm(ends - starts, axis=1) < reach) & (kind != "kept")
    anchors, stacks = rows["text_a"].tolist(), defaultdict[str, list[int]](list)
    for category in main_categories(kind):
        for at in np.flatnonzero(on_the_spot & (kind == category)).tolist():
            stacks[anchors[at]].append(at)
    return {top: under for top, *under in stacks.values() if under}


def _lines(category: str, starts: Array, ends: Array) -> dict[str, Any]:
    """One shape for all of a category's lines, where a trace would make an element of each."""
    path = "".join("M{:.4f},{:.4f}L{:.4f},{:.4f}".format(*row) for row in np.hstack([starts, ends]).tolist())
    opacity = 0.15 if category == "unrelated" else 0.6
    width = 2 if category == "kept" else 1
    return {
        "type": "path",
        "path": path,
        "layer": "below",
        "legendgroup": label(category),
        "line": {"color": colour(category), "width": width},
        "opacity": opacity,
    }


def sentence_map(found: SentenceMap) -> Figure:
    """Every pair, joined by a line."""
    rows, starts, ends = found.rows, found.starts, found.ends
    kind, kind_of_trace = kinds(rows).to_numpy(), scatter(len(rows))
    sentences = zip(rows["text_a"].tolist(), rows["text_b"].tolist(), rows["score"].tolist(), strict=True)
    texts = np.array([f"<b>{hover(b)}</b><br>{hover(a)}<br>cosine {s:.4f}" for a, b, s in sentences], object)
    seen = np.ones(len(rows), dtype=bool)
    for top, under in _covered(rows, kind, starts, ends).items():
        seen[under] = False
        texts[top] += f"<br>On the same spot: {'; '.join(map(label, dict.fromkeys(kind[under])))}"
    lines = []
    points: list[Trace] = []
    for category in main_categories(kind):
        mask = kind == category
        lines.append(_lines(category, starts[mask], ends[mask]))
        mask &= seen
        points.append(
            {
                "type": kind_of_trace,
                "mode": "markers",
                "name": label(category),
                "legendgroup": label(category),
                "legendrank": 1001 + len(points),
                "x": ends[mask, 0].round(4).tolist() or [None],  # An empty trace has no legend entry.
                "y": ends[mask, 1].round(4).tolist() or [None],
                "marker": marker(category, 7),
                "hovertext": texts[mask].tolist(),
                "hoverinfo": "text",
            }
        )
    first = ~rows["text_a"].duplicated().to_numpy()
    anchors = {
        "type": kind_of_trace,
        "mode": "markers",
        "name": "First sentence",
        "x": starts[first, 0].round(4).tolist(),
        "y": starts[first, 1].round(4).tolist(),
        "marker": {"color": NEUTRAL, "symbol": "circle-open", "size": 10},
        "hovertext": [hover(text) for text in rows["text_a"][first]],
        "hoverinfo": "text",
    }
    # Swaps are drawn last, on top of the sentences that they land on.
    traces = [anchors, *reversed(points)]
    across: dict[str, Any] = {"visible": False}
    up: dict[str, Any] = {"visible": False, "scaleanchor": "x"}
    drawn = figure(traces, 440, fixed=(4, 4, 56, 4), xaxis=across, yaxis=up, shapes=lines)
    if not seen.all():  # A click would hide a marker without bringing out those under it.
        drawn["layout"]["legend"] |= {"itemclick": False, "itemdoubleclick": False}
    return drawn


def true_distances(found: SentenceMap) -> Figure:
    """A box for each category of the map's pairs."""
    kind, distances = kinds(found.rows).to_numpy(), true_distance(found.rows["score"].to_numpy())
    return spreads([("<b>True distance</b>", distances)], kind, main_categories(kind), "0 is identical", 440)
