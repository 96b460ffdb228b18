"""A few sentences with their words on the chart: where they land, and how far apart they truly are."""

from typing import Any

import numpy as np
import pandas as pd

from ...pairs.pair_set import kinds
from ...studies.map import SentenceMap, true_distance
from .style import BAD, GREEN, NEUTRAL, TEXT, Figure, colour, figure, hover, note, shade, vertical, wrapped

_MOST_ADDED = 3
_MAP_SHARE_A_UNIT = 0.25
_LINE_PIXELS = 18
_WIDTH = 35
"""In characters. It fits half of a 1024-pixel screen, and a phone."""


def _colours(rows: pd.DataFrame) -> list[str]:
    """Orange for another meaning and blue for the same. The room's own pairs stand out."""
    labelled = zip(kinds(rows), rows["label"], strict=True)
    return [
        colour(kind if kind in {"kept", "unrelated"} else label or "unlabelled") for kind, label in labelled
    ]


def named_map(found: SentenceMap, repaired: pd.DataFrame | None = None) -> Figure:
    """Each pair as a dot and a ring, joined to its two sentences. In a column, those cannot collide.

    With the same pairs' rows from a `repaired` model, each ring moves out by what it gained in true distance.
    That model's own map would pull the two together again.
    """
    rows, every = found.rows, np.vstack([found.starts, found.ends])
    low, span = every.min(axis=0), np.ptp(every, axis=0).clip(min=np.ptp(found.points, axis=0) / 4 + 1e-9)
    starts, ends = (
        (points - low) / span * [0.24, 0.84] + [0.04, 0.08] for points in (found.starts, found.ends)
    )
    if repaired is not None:
        gain = true_distance(repaired["score"].to_numpy()) - true_distance(rows["score"].to_numpy())
        ends[:, 1] += np.where(starts[:, 1] > 0.5, -1, 1) * _MAP_SHARE_A_UNIT * gain.clip(min=0)
        rows = repaired
    colours, added = _colours(rows), np.flatnonzero(rows["category"] == "kept")
    named = sorted(set(range(len(rows))) - set(added[:-_MOST_ADDED]), key=lambda at: -starts[at, 1])
    labels = [
        f"{wrapped(row.text_a, _WIDTH, 3)}<br><span "
        f"style='color:{colours[at]}'>{wrapped(row.text_b, _WIDTH, 3)}</span>"
        for at in named
        for row in [rows.iloc[at]]
    ]
    heights = np.array([_LINE_PIXELS * (text.count("<br>") + 1) + 18 for text in labels])
    slots = 1 - (heights.cumsum() - heights / 2) / heights.sum()
    notes = [
        note(0.35, y, text, 15, xanchor="left", align="left") for y, text in zip(slots, labels, strict=True)
    ]
    leaders = [(starts[at], (0.345, y), NEUTRAL) for at, y in zip(named, slots, strict=True)]
    lines = [
        {
            "type": "line",
            "layer": "below",
            "x0": a[0],
            "y0": a[1],
            "x1": b[0],
            "y1": b[1],
            "line": {"color": color, "width": 1},
        }
        for a, b, color in [*leaders, *zip(starts, ends, colours, strict=True)]
    ]
    pairs = zip(rows["text_a"], rows["text_b"], rows["score"], strict=True)
    told = {
        "hovertext": [f"{hover(a)}<br>{hover(b)}<br><b>{score:.3f}</b>" for a, b, score in pairs],
        "hoverinfo": "text",
    }
    marks: list[tuple[Any, dict[str, Any]]] = [
        (starts, {"color": [GREEN if color == GREEN else NEUTRAL for color in colours], "size": 11}),
        (ends, {"color": colours, "size": 24, "symbol": "circle-open", "line": {"width": 3}}),
    ]
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": at[:, 0].tolist(),
            "y": at[:, 1].tolist(),
            "marker": look,
            **told,
        }
        for at, look in marks
    ]
    ring = "its pair" if (rows["category"] != "swap").all() else "its opposite"
    ring += ", moved by the repair" * (repaired is not None)
    heading = note(
        0,
        1,
        f"● a sentence, <span style='color:{BAD}'>○ {ring}</span>",
        16,
        xanchor="left",
        yanchor="bottom",
    )
    plane = {"range": [0, 1], "visible": False, "fixedrange": True}
    return figure(
        traces,
        max(400, int(heights.sum()) + 36),
        fixed=(4, 4, 32, 4),
        xaxis=plane,
        yaxis=plane,
        shapes=lines,
        annotations=[*notes, heading],
        showlegend=False,
    )


def family_distances(rows: pd.DataFrame, threshold: float, before: pd.DataFrame | None = None) -> Figure:
    """A line for each pair, as long as its true distance. A grey ring marks where it ended `before`."""
    distances, colours, anchor = (
        true_distance(rows["score"].to_numpy()),
        _colours(rows),
        rows["text_a"].iloc[0],
    )
    shared = rows["text_a"] == anchor
    texts = [
        wrapped(b if own else f"{a} / {b}", 50, 3)
        for a, b, own in zip(rows["text_a"], rows["text_b"], shared, strict=True)
    ]
    heights = np.array([_LINE_PIXELS * text.count("<br>") + 44 for text in texts])
    y = (heights.cumsum() - 12).tolist()
    earlier = None if before is None else true_distance(before["score"].to_numpy())
    reach = max(1.0, 1.12 * float(np.nanmax(distances if earlier is None else [*distances, *earlier])))
    traces: list[dict[str, Any]] = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": distances.tolist(),
            "y": y,
            "marker": {"color": colours, "size": 15},
            "hovertext": [f"cosine {score:.4f}" for score in rows["score"]],
            "hoverinfo": "text",
        }
    ]
    if earlier is not None:
        ring = {"color": NEUTRAL, "size": 15, "symbol": "circle-open", "line": {"width": 2}}
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "x": earlier.tolist(),
                "y": y,
                "marker": ring,
                "hovertemplate": "before: %{x:.2f}<extra></extra>",
            }
        )
    lines = [
        {
            "type": "line",
            "layer": "below",
            "x0": 0,
            "x1": x,
            "y0": at,
            "y1": at,
            "line": {"color": color, "width": 4},
        }
        for x, at, color in zip(distances.tolist(), y, colours, strict=True)
    ]
    notes = [
        note(0, at, text, 15, color, xanchor="left", yanchor="bottom", yshift=6, align="left")
        for at, text, color in zip(y, texts, colours, strict=True)
    ]
    ends = distances if earlier is None else np.maximum(distances, earlier)
    notes += [
        note(x, at, f"{d:.2f}", xanchor="left", xshift=11)
        for x, at, d in zip(ends.tolist(), y, distances, strict=True)
    ]
    heading = (
        f"<b>True distance from</b> “{wrapped(anchor, 30, 3)}”"
        if shared.all()
        else "<b>True distance within each pair</b>"
    )
    notes.append(note(0, 1, heading, 16, TEXT, yref="paper", xanchor="left", yanchor="bottom", align="left"))
    edge = float(true_distance(threshold))
    title = "0 is identical · shaded: counts as the same" + ("" if earlier is None else " · ○ before")
    return figure(
        traces,
        max(400, int(heights.sum()) + 100),
        fixed=(8, 4, 32 + _LINE_PIXELS * heading.count("<br>"), 50),
        xaxis={"range": [0, reach], "title": title, "fixedrange": True},
        yaxis={"range": [int(heights.sum()), -4], "visible": False, "fixedrange": True},
        shapes=[shade(0, edge), vertical(0, dash="solid"), *lines],
        annotations=notes,
        showlegend=False,
    )
