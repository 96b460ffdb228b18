"""What all charts share: each category's colour and marker, safe text, and the frame."""

import html
import textwrap
import zlib
from collections.abc import Sequence
from typing import Any

from ..names import title

Trace = dict[str, Any]
Figure = dict[str, Any]
"""Plotly's `data` and `layout`. Its own class would validate and copy them; the tests validate instead."""

# From the Okabe-Ito and Tol palettes. Warm colours change the meaning and cool ones keep it.
BAD, GOOD, NEUTRAL, AMBER, GREEN, SKY, PINK = (
    "#D55E00", "#0072B2", "#8A8A8A", "#E69F00", "#009E73", "#56B4E9", "#CC79A7"
)  # fmt: skip
SERIES = (GOOD, BAD, GREEN, PINK, AMBER, SKY, NEUTRAL)
DIVERGING = [[0, "#EE8A45"], [0.5, "#F4F1EA"], [1, "#5AAEE0"]]
INK = "#111"
"""For figures on a heat map, whose cells are light in either theme."""
TEXT = "#31333F"
"""The dashboard's style sheet swaps it for the theme's text colour."""
FAINT = "rgba(128,128,128,0.12)"
_GRID = "rgba(128,128,128,0.2)"
_FONT = '"Source Sans", system-ui, sans-serif'
_CLEAR = "rgba(0,0,0,0)"
_STYLES = {
    "swap": (BAD, "x"),
    "converse_swap": (AMBER, "cross"),
    "temporal": (PINK, "hourglass"),
    "negation": ("#AA3377", "triangle-down"),
    "numerical": ("#997700", "bowtie"),
    "quantifier": ("#EE6677", "triangle-left"),
    "hedging": ("#A0785A", "triangle-right"),
    "different": (BAD, "x"),
    "reordering": (SKY, "square"),
    "symmetric": ("#8172D9", "hexagon"),
    "converse": (GREEN, "diamond"),
    "paraphrase": (GOOD, "circle"),
    "same": (GOOD, "circle"),
    "unrelated": (NEUTRAL, "triangle-up"),
    "unlabelled": (NEUTRAL, "circle"),
    "kept": ("#F0C400", "star"),
    "typed": (PINK, "star"),
}
_OTHER_SYMBOLS = ("circle", "square", "diamond", "pentagon", "triangle-up")
WEBGL_FROM = 2500
"""Points. With fewer, starting WebGL for each new chart takes longer than drawing them as SVG."""


def marker(category: str, size: float = 8, **more: Any) -> dict[str, Any]:
    """Set an opacity on the trace, not here: a browser would compose each point on its own."""
    own = zlib.crc32(category.encode(errors="replace"))
    colour, symbol = _STYLES.get(category, (SERIES[own % len(SERIES)], _OTHER_SYMBOLS[own % 5]))
    if category == "kept":
        return {"color": colour, "symbol": symbol, "size": 18, "line": {"color": "#333", "width": 1}}
    return {"color": colour, "symbol": symbol, "size": size, **more}


def colour(category: str) -> str:
    """A category's colour."""
    return str(marker(category)["color"])


def safe(text: str, most: int = 40) -> str:
    """Plotly reads labels as HTML, so users' text is escaped."""
    return html.escape(text if len(text) <= most else text[: most - 1] + "…", quote=False)


def label(category: str) -> str:
    """A category's name, safe for a chart."""
    return safe(title(category))


def hover(text: str) -> str:
    """A user's text, safe for a chart, wrapped and cut to four lines."""
    if len(text) <= 80:
        return safe(text, 80)
    return "<br>".join(
        safe(line, 80) for line in textwrap.wrap(text[:400], 80, max_lines=4, placeholder=" …")
    )


def scatter(points: int) -> str:
    """The type of trace that draws so many points soonest."""
    return "scattergl" if points >= WEBGL_FROM else "scatter"


def vertical(x: float, axis: str = "x", **line: Any) -> dict[str, Any]:
    """A line from the bottom of a panel to its top."""
    style = {"color": NEUTRAL, "width": 2, "dash": "dash", **line}
    return {"type": "line", "xref": axis, "yref": "paper", "x0": x, "x1": x, "y0": 0, "y1": 1, "line": style}


def rows_axis(names: Sequence[str]) -> dict[str, Any]:
    """A y axis with row 0 on top. Rows are numbered, since plotly would merge or parse look-alike names."""
    ticks = {"tickvals": list(range(len(names))), "ticktext": list(names)}
    return {**ticks, "range": [len(names) - 0.5, -0.5], "showgrid": False}


def panels(titles: Sequence[str], gap: float = 0.03, **axis: Any) -> tuple[list[str], dict[str, Any]]:
    """Side-by-side panels on one y axis: each one's x axis name, and the layout that places them."""
    width = (1 - gap * (len(titles) - 1)) / len(titles)
    numbers = ["" if index == 0 else str(index + 1) for index in range(len(titles))]
    layout: dict[str, Any] = {"annotations": [], "margin": {"l": 10, "r": 10, "t": 48, "b": 10}}
    for index, (number, text) in enumerate(zip(numbers, titles, strict=True)):
        start = index * (width + gap)
        layout[f"xaxis{number}"] = {"domain": [start, min(1, start + width)], "anchor": "y", **axis}
        place = {"x": start + width / 2, "y": 1, "xref": "paper", "yref": "paper", "xanchor": "center"}
        layout["annotations"].append({**place, "yanchor": "bottom", "text": text, "showarrow": False})
    return [f"x{number}" for number in numbers], layout


def figure(
    traces: Sequence[Trace], height: int, fixed: tuple[int, int, int, int] | None = None, **layout: Any
) -> Figure:
    """`fixed` gives the left, right, top and bottom margins. To fit the axes itself, plotly draws twice."""
    if fixed:
        layout["margin"] = dict(zip("lrtb", fixed, strict=True))
    base = {
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "font": {"size": 14, "color": TEXT, "family": _FONT},
        "paper_bgcolor": _CLEAR,
        "plot_bgcolor": _CLEAR,
        "modebar": {"bgcolor": _CLEAR, "color": NEUTRAL, "activecolor": GOOD},
        "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.01, "x": 0, "font": {"size": 13}},
        "hoverlabel": {
            "align": "left",
            "bgcolor": "#fff",
            "font": {"size": 14, "color": INK, "family": _FONT},
        },
        "hovermode": "closest",
        # Streamlit hands plotly each chart twice. With this and no template, plotly draws it only once.
        "datarevision": 1,
    }
    layout.setdefault("xaxis", {})
    layout.setdefault("yaxis", {})
    for name in [name for name in layout if name.startswith(("xaxis", "yaxis"))]:
        layout[name] = {
            "automargin": not fixed,
            "showgrid": name.startswith("y"),
            "gridcolor": _GRID,
            "zeroline": False,
            "ticks": "",
            "ticklabelstandoff": 6,
            "tickfont": {"size": 13},
            **layout[name],
        }
        if isinstance(layout[name].get("title"), str):
            layout[name]["title"] = {"text": layout[name]["title"], "font": {"size": 14}, "standoff": 10}
    return {"data": list(traces), "layout": {**base, **layout}}
