"""The functions that programs may rely on. docs/command-line.md has examples."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import evaluation
from .auditing import start_audit
from .auditing.verifying import verify_pairs
from .config import MAX_TEXT_CHARS
from .errors import InputError
from .files import write_file
from .models.registry import DEFAULT_MODEL, DEFAULT_VERIFIER
from .models.running import run_options
from .presentation.figures import named_figure
from .presentation.json_output import audit_json, verdict_json
from .presentation.report import html_report
from .reading import ReadOptions
from .reading.sources import PairSource, load_texts, read_pairs
from .scoring import as_embedder, get_scorer
from .scoring.table import score_table

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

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
    with run_options(trust_remote_code=trust_remote_code):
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
    with run_options(trust_remote_code=trust_remote_code):
        return verdict_json(
            evaluation.evaluate(read_pairs(pairs), _names(models), threshold, max_false_match)
        )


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
    with run_options(trust_remote_code=trust_remote_code):
        found = evaluation.evaluate(read_pairs(pairs), _names(models), threshold, max_false_match)
        write_file(Path(out), html_report(found))


def audit(
    texts: str | os.PathLike[str] | Iterable[str],
    model: Model = DEFAULT_MODEL,
    *,
    threshold: float = 0.85,
    verifier: Model | None = DEFAULT_VERIFIER,
    group: str | None = None,
    trust_remote_code: bool = False,
) -> dict[str, Any]:
    """What `swaplens audit --json` prints, for a file or a list of texts. `group` names a file's column."""
    data = load_texts(texts, ReadOptions(group=group))
    with run_options(trust_remote_code=trust_remote_code):
        checker = None if verifier is None else os.fspath(verifier)
        return audit_json(start_audit(data, os.fspath(model), threshold, checker))


def verify(
    pairs: PairSource, verifier: Model = DEFAULT_VERIFIER, *, trust_remote_code: bool = False
) -> list[str | None]:
    """The audit's verdict on each pair: "same", "detail", "conflict", or None if it cannot be checked."""
    data = read_pairs(pairs)
    if skipped := [note for note in data.notes if note.skipped]:  # The list would not line up with the input.
        raise InputError(f"Not every pair can be verified: {skipped[0]}.")
    with run_options(trust_remote_code=trust_remote_code):
        return [check.verdict for check in verify_pairs(data.pairs, get_scorer(os.fspath(verifier)))]


def embed(
    texts: str | Iterable[str], model: Model = DEFAULT_MODEL, *, trust_remote_code: bool = False
) -> NDArray[np.float32]:
    """A unit vector for each text, in order, as the rows of an array. A lone string gives one row."""
    given = [texts] if isinstance(texts, str) else list(texts)
    if not given:
        raise InputError("There is no text to embed.")
    for at, text in enumerate(given):  # Skipping one would put the rows out of line.
        if not (isinstance(text, str) and text.strip()):
            raise InputError(f"texts[{at}] is {text!r:.40}, which is no text to embed.")
        if len(text) > MAX_TEXT_CHARS:
            raise InputError(f"texts[{at}] has {len(text):,} characters. The limit is {MAX_TEXT_CHARS:,}.")
    with run_options(trust_remote_code=trust_remote_code):
        return as_embedder(get_scorer(os.fspath(model))).vectors(given).copy()


def figure(
    name: str, pairs: PairSource = "roles", models: Models = DEFAULT_MODEL, *, trust_remote_code: bool = False
) -> "Figure":
    """One of the main charts, as a plotly figure. docs/command-line.md lists the names."""
    with run_options(trust_remote_code=trust_remote_code):
        return named_figure(name, read_pairs(pairs), list(map(get_scorer, dict.fromkeys(_names(models)))))
