"""Every sentence, chart and HTML page that a person reads: a module for each page, and what they share."""

from .caveats import language_warnings, warnings
from .names import EDITS, SUITES
from .numbers import duration
from .reading import notes_table, sampled

__all__ = ["EDITS", "SUITES", "duration", "language_warnings", "notes_table", "sampled", "warnings"]
