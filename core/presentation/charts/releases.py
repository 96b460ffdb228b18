"""Accuracy against release date."""

from collections.abc import Sequence
from datetime import date
from itertools import accumulate, groupby, pairwise

from ...studies.releases import Release
from ..names import model_name
from ..numbers import as_percent, percent
from .style import BAD, GOOD, NEUTRAL, TEXT, Figure, figure, note, safe, shade

_LINE = 0.075
"""The height of a label, on the axis of accuracy."""
_CROWD_YEARS = 0.5


def _year(day: date) -> float:
    return day.year + day.timetuple().tm_yday / 366


def by_release(found: Sequence[Release]) -> Figure:
    """A named marker for each model. Those with no date stand in a lane of their own, on the right."""
    years = [_year(one.released) for one in found if one.released] or [_year(date.today())]
    first, last, own = int(years[0]), int(years[-1]) + 1, [one for one in found if not one.released]
    xs = [_year(one.released) if one.released else last + 0.55 for one in found]
    colours = [
        GOOD if one.accuracy.low > 0.5 else BAD if one.accuracy.high < 0.5 else NEUTRAL for one in found
    ]
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": xs,
        "y": [one.accuracy.value for one in found],
        "error_y": {
            "array": [one.accuracy.high - one.accuracy.value for one in found],
            "arrayminus": [one.accuracy.value - one.accuracy.low for one in found],
            "color": NEUTRAL,
            "thickness": 1.5,
            "width": 0,
        },
        "marker": {"color": colours, "size": 14},
        "hovertext": [
            f"{safe(model_name(one.model), 80)}, {one.released or 'yours'}<br>{as_percent(one.accuracy)}"
            for one in found
        ],
        "hoverinfo": "text",
    }
    right = last + (2.6 if own else 1)
    chance = {"type": "line", "x0": first, "x1": right, "y0": 0.5, "y1": 0.5}
    notes = [note(first, 0.5, "a coin toss", 14, xanchor="left", yanchor="bottom"), *_labels(found, xs)]
    ticks = {"tickvals": list(range(first, last + 1)), "ticktext": list(map(str, range(first, last + 1)))}
    return figure(
        [trace],
        400,
        fixed=(75, 8, 8, 50),
        xaxis={"title": "release date", "range": [first, right], **ticks},
        yaxis={"title": "same meaning ranked first", "tickformat": ".0%", "range": [0, 1.04], "dtick": 0.25},
        shapes=[
            {**chance, "line": {"color": NEUTRAL, "dash": "dash"}},
            *[shade(last + 0.3, right)] * bool(own),
        ],
        annotations=notes,
    )


def _labels(found: Sequence[Release], xs: Sequence[float]) -> list[dict[str, object]]:
    """Each model's name. Those of one half year are stacked, and neighbouring stacks take turns."""
    crowds = list(accumulate((b - a > _CROWD_YEARS for a, b in pairwise(xs)), initial=0))
    notes = []
    for crowd, members in groupby(range(len(found)), crowds.__getitem__):
        ranked = sorted(members, key=lambda at: -found[at].accuracy.value)
        middle, half = found[ranked[len(ranked) // 2]].accuracy.value, _LINE * (len(ranked) - 1) / 2
        if crowd and found[ranked[0]].released:
            middle += (half + 1.4 * _LINE) * (1 if crowd % 2 else -1)
        top = min(max(middle + half, 2 * half + _LINE / 2), 1)
        for rank, at in enumerate(ranked):
            one = found[at]
            text = f"{safe(model_name(one.model), 20)} <b>{percent(one.accuracy.value)}</b>"
            place = {"ax": xs[ranked[0]] + 0.22, "ay": top - rank * _LINE, "axref": "x", "ayref": "y"}
            line = {"showarrow": True, "arrowhead": 0, "arrowwidth": 1, "arrowcolor": NEUTRAL, "standoff": 8}
            notes.append(note(xs[at], one.accuracy.value, text, 16, TEXT, xanchor="left", **place, **line))
    return notes
