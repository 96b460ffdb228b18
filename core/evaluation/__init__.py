"""Statistics, thresholds and the verdict. Pages import only the names here."""

from .result import ModelResult, assess
from .verdict import DEFAULT_BUDGET, Verdict, evaluate

__all__ = ["DEFAULT_BUDGET", "ModelResult", "Verdict", "assess", "evaluate"]
