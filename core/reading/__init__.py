"""Pairs and texts from files: libraries make a `Grid` of cells, and `roles` says what each column is for."""

from .options import ReadOptions
from .pairs import pairs_from_records, read_pairs
from .previews import Preview, preview
from .texts import TextSet, read_texts

__all__ = ["Preview", "ReadOptions", "TextSet", "pairs_from_records", "preview", "read_pairs", "read_texts"]
