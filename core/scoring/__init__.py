"""The scorers, and the one table of scores. Pages import only the names here."""

from . import methods  # noqa: F401  (Importing a method's class registers it.)
from .cost import estimated_seconds
from .scorer import (
    COSINE,
    Can,
    Runner,
    Scale,
    Scorer,
    default_scorers,
    get_scorer,
    list_scorers,
    named_scorers,
    unfetched,
    warm_up,
)
from .vectors import as_embedder, embedding_models

__all__ = [
    "COSINE",
    "Can",
    "Runner",
    "Scale",
    "Scorer",
    "as_embedder",
    "default_scorers",
    "embedding_models",
    "estimated_seconds",
    "get_scorer",
    "list_scorers",
    "named_scorers",
    "unfetched",
    "warm_up",
]
