"""Where to write each point's name, so that it is clear of the others on a phone and on a projector."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

MOST_ON_A_PHONE = 7
"""With more labels, a chart must scroll sideways there."""
# Of a plot, in pixels: on a phone as it is, on one that scrolls, and on screens 1024 and 1280 wide.
_PHONE, _SCROLLING, _SCREENS = 280, 640, (650, 900)
_LINE, _GAP, _RADIUS = 21, 16, 7


@dataclass(frozen=True)
class Point:
    """`across` is a share of the plot's width. The others are pixels, counted from its top."""

    across: float
    y: float
    top: float
    bottom: float
    """The ends of its whiskers."""
    label_width: float


class Offset(NamedTuple):
    """In pixels, from a point to the nearer end of its label."""

    x: float
    y: float


class _Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float

    def overlap(self, other: "_Box") -> float:
        wide = min(self.right, other.right) - max(self.left, other.left)
        high = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(wide, 0) * max(high, 0)


def _marker(point: Point, width: float) -> _Box:
    x = point.across * width
    return _Box(
        x - _RADIUS, x + _RADIUS, min(point.top, point.y - _RADIUS), max(point.bottom, point.y + _RADIUS)
    )


def _label(point: Point, offset: Offset, width: float) -> _Box:
    near, y = point.across * width + offset.x, point.y + offset.y
    far = near + (point.label_width if offset.x > 0 else -point.label_width)
    return _Box(min(near, far), max(near, far), y - _LINE / 2, y + _LINE / 2)


def _leader(point: Point, offset: Offset, width: float) -> _Box:
    x, ends = point.across * width + offset.x / 2, (point.y, point.y + offset.y)
    return _Box(x - 2, x + 2, min(ends), max(ends))


def place_labels(points: Sequence[Point], height: float, divide: float) -> list[Offset]:
    """In turn, each label gets the nearest place that covers least.

    Wider screens count for more. It stays on a side of the height `divide` that its point's whiskers reach.
    """
    placed: list[tuple[Point, Offset]] = []
    widths = _PHONE if len(points) <= MOST_ON_A_PHONE else _SCROLLING, *_SCREENS

    def covered(point: Point, offset: Offset, width: float) -> float:
        label, leader = _label(point, offset, width), _leader(point, offset, width)
        labels = [_label(*other, width) for other in placed]
        lines = [_leader(*other, width) for other in placed]
        taken = [*labels, *lines, *(_marker(other, width) for other in points)]
        sides = [(0.0, divide)] * (point.top <= divide) + [(divide, height)] * (point.bottom >= divide)
        outside = label.overlap(label) - max(label.overlap(_Box(0, width, *side)) for side in sides)
        return round(outside + sum(map(label.overlap, taken)) + sum(map(leader.overlap, labels)))

    steps = sorted(range(-8 * _LINE, 8 * _LINE, _LINE // 3), key=abs)
    offsets = [Offset(x, y) for y, x in product(steps, (_GAP, -_GAP))]
    for point in points:
        costs = [sum(width * covered(point, offset, width) for width in widths) for offset in offsets]
        placed.append((point, offsets[costs.index(min(costs))]))
    return [offset for _, offset in placed]
