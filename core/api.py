"""The functions that programs may rely on. docs/command-line.md has examples."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from .analyses import verdict
from .auditing.audit import run_audit
from .errors import InputError
from .models.policy import policy
from .models.registry import DEFAULT_MODEL, DEFAULT_VERIFIER, resolve
from .scoring.table import score_table
from .sources import PairSource, load_texts, read_pairs

Model = str | os.PathLike[str]
Models = Model | Iterable[Model]


def _names(models: Models) -> list[str]:
    names = [os.fspath(model) for model in ([models] if isinstance(models, str | os.PathLike) else models)]
    if not names:
        raise InputError("Name at least one model.")
    return names


def score(
    pairs: PairSource, models: Models = DEFAULT_MODEL, *, trust_remote_code: bool = False
) -> pd.DataFrame:
    """A row for each pair and model, with the columns of `swaplens score`."""
    with policy(trust_remote_code=trust_remote_code):
        return score_table(read_pairs(pairs), _names(models))


def evaluate(
    pairs: PairSource,
    models: Models = DEFAULT_MODEL,
    *,
    threshold: float | None = None,
    max_false_match: float | None = None,
    trust_remote_code: bool = False,
) -> dict[str, Any]:
    """What `swaplens evaluate --json` prints."""
    with policy(trust_remote_code=trust_remote_code):
        return verdict.evaluate(read_pairs(pairs), _names(models), threshold, max_false_match).as_dict()


def report(
    pairs: PairSource,
    out: str | os.PathLike[str],
    models: Models = DEFAULT_MODEL,
    *,
    threshold: float | None = None,
    max_false_match: float | None = None,
    trust_remote_code: bool = False,
) -> None:
    """Write the verdict as one HTML file that opens offline."""
    from .reporting.whole import full_report

    with policy(trust_remote_code=trust_remote_code):
        found = verdict.evaluate(read_pairs(pairs), _names(models), threshold, max_false_match)
        Path(out).write_bytes(full_report(found, None))


def audit(
    texts: str | os.PathLike[str] | Iterable[str],
    model: Model = DEFAULT_MODEL,
    *,
    threshold: float = 0.85,
    verifier: Model | None = DEFAULT_VERIFIER,
    trust_remote_code: bool = False,
) -> dict[str, Any]:
    """What `swaplens audit --json` prints, for a file or a list of texts."""
    data = load_texts(texts)
    with policy(trust_remote_code=trust_remote_code):
        checker = None if verifier is None else resolve(os.fspath(verifier))
        return run_audit(data, resolve(os.fspath(model)), threshold, checker).as_dict()
