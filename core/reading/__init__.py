"""Pairs and texts from the files that people have.

A file goes through the same steps whatever its format: `source` gets its bytes, one module a format makes a
`Grid` of text cells, `header` finds the column names, `roles` decides what each column is for, and `pairs` or
`texts` builds the result.
"""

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
