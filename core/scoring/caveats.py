"""What must be said beside a score that the model gave without reading or knowing the whole text."""

from collections.abc import Iterable

import pandas as pd

from ..edits.language import foreign_example
from ..errors import SwaplensError
from ..models.facts import facts
from ..models.registry import ModelSpec
from ..pairs.suites import bundled_texts


def language_warning(spec: ModelSpec, texts: Iterable[str]) -> list[str]:
    """One warning if non-English text meets a model that is, or may be, English only. Otherwise none."""
    own = [text for text in dict.fromkeys(texts) if text not in bundled_texts()]
    if spec.language not in {"English", ""} or not own or not (example := foreign_example(own)):
        return []
    seen = f"Some text is not English, such as “{example[:60]}{'…' * (len(example) > 60)}”"
    if not spec.language:
        return [f"{seen}. Check that {spec.name} was trained on that language."]
    instead = " The multilingual model embeds other languages." if spec.has_vectors else ""
    return [f"{seen}. {spec.name} is an English model, so its scores mean little there.{instead}"]


def caveats(spec: ModelSpec, table: pd.DataFrame) -> list[str]:
    rows = table[table["model"] == spec.name]

    def some(count: int) -> str:
        return "this pair" if len(rows) == 1 else f"{count:,} of {len(rows):,} pairs"

    found = []
    if cut := int(rows["truncated"].sum()):
        try:
            limit = f"{facts(spec).token_limit} tokens"
        except SwaplensError:
            limit = "tokens"
        found.append(
            f"{spec.name} truncated {some(cut)}: it reads only the first {limit}. A difference after that "
            "was never seen, so a high score there says nothing about understanding."
        )
    if unread := int(rows["unknown_tokens"].sum()):
        found.append(
            f"{spec.name} has no token for some characters in {some(unread)}, and reads them all as the "
            "same unknown one."
        )
    if abstained := int(rows["score"].isna().sum()):
        found.append(f"{spec.name} abstained on {some(abstained)}. No rate counts those.")
    return found + language_warning(spec, [*rows["text_a"].tolist(), *rows["text_b"].tolist()])
