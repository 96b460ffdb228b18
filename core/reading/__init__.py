"""Pairs and texts from files: libraries make a `Grid` of cells, and `roles` says what each column is for."""

from .options import IGNORE, ReadOptions
from .pairs import pairs_from_records, read_pairs
from .previews import Preview, preview
from .sources import EXAMPLE, load_texts
from .texts import TextSet, read_texts

__all__ = [
    "EXAMPLE",
    "IGNORE",
    "Preview",
    "ReadOptions",
    "TextSet",
    "load_texts",
    "pairs_from_records",
    "preview",
    "read_pairs",
    "read_texts",
]
