"""Where a model gave a score without reading or knowing the whole text."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import pandas as pd

from ..edits.language import foreign_example
from ..errors import SwaplensError
from ..pairs.suites import bundled_texts
from .facts import facts
from .scorer import Scorer

LONG_CHARACTERS = 1000
"""About the 256 tokens at which small models stop reading."""


@dataclass(frozen=True)
class Caveats:
    """Of one model's pairs or texts: how many there are, and how many it did not take in whole."""

    model: Scorer
    total: int
    truncated: int = 0
    unknown_tokens: int = 0
    abstained: int = 0
    token_limit: int | None = None
    """Looked up only if something was truncated."""
    foreign: str | None = None
    """A text that is not English, if the model is, or may be, English only."""
    maybe_cut: int = 0
    """How many texts are long, if there is no telling how far the model read."""


def maybe_cut(model: Scorer, texts: Iterable[str]) -> int:
    """How many distinct texts a model that runs elsewhere may have cut in silence."""
    return 0 if model.runs_here else len({text for text in texts if len(text) > LONG_CHARACTERS})


def foreign_text(model: Scorer, texts: Iterable[str]) -> str | None:
    """An example of text in a language that the model may not know, if there is enough of it to matter."""
    own = [text for text in dict.fromkeys(texts) if text not in bundled_texts()]
    return foreign_example(own) if own and model.spec.language in {"English", ""} else None


def token_limit(model: Scorer) -> int | None:
    """How many tokens the model reads, if that can be found out."""
    with suppress(SwaplensError):
        return facts(model).token_limit
    return None


def caveats(model: Scorer, rows: pd.DataFrame) -> Caveats:
    """From one model's rows of the score table."""
    truncated = int(rows["truncated"].sum())
    texts = [*rows["text_a"].tolist(), *rows["text_b"].tolist()]
    return Caveats(
        model,
        len(rows),
        truncated,
        int(rows["unknown_tokens"].sum()),
        int(rows["score"].isna().sum()),
        token_limit(model) if truncated else None,
        foreign_text(model, texts),
        maybe_cut(model, texts),
    )
