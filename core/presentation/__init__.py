"""Every sentence, chart and HTML page that a person reads: a module for each page, and what they share."""

from .answer import Answer
from .caveats import language_warnings, warnings
from .names import EDITS, SUITES, model_name
from .numbers import duration
from .reading import notes_table, sampled

__all__ = [
    "EDITS",
    "SUITES",
    "Answer",
    "duration",
    "language_warnings",
    "model_name",
    "notes_table",
    "sampled",
    "warnings",
]
