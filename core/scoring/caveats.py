"""What must be said beside a score that the model gave without reading the whole text."""

import pandas as pd

from ..errors import SwaplensError
from ..models.facts import facts
from ..models.registry import ModelSpec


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
            "same unknown one. For other languages, try the multilingual model."
        )
    if abstained := int(rows["score"].isna().sum()):
        found.append(f"{spec.name} abstained on {some(abstained)}. No rate counts those.")
    return found
