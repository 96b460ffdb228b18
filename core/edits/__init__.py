"""Minimal edits of a sentence, and names for the difference between two. Rules and word lists, no model."""

from .difference import name_difference
from .generate import KINDS, Edit, edits_of
from .normalise import same_when_normalised

__all__ = ["KINDS", "Edit", "edits_of", "name_difference", "same_when_normalised"]
