"""Each measurement that is averaged over a suite, with the categories that it looks at."""

from collections.abc import Callable

import pandas as pd

from ..models.registry import ModelSpec
from ..pairs.pair_set import PairSet
from . import length, views

Measurement = Callable[[ModelSpec, PairSet], pd.DataFrame]

STUDIES: dict[Measurement, tuple[str, ...]] = {
    views.layers: views.COMPARED,
    views.theorem: ("swap", "reordering"),
    views.controls: ("swap",),
    length.by_length: ("swap", "paraphrase"),
}
