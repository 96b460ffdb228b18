"""The table that scoring writes, read back as pairs."""

from collections import Counter
from typing import Any

from .grid import Grid
from .wording import counted


def is_scores_table(grid: Grid) -> bool:
    """Whether `score` holds what a model gave, which must never be mistaken for the truth."""
    return {"text_a", "text_b", "model", "score"} <= set(grid.columns)


def once_each(grid: Grid) -> None:
    """A scores table has a row for each pair and model."""
    models = grid.column(grid.columns.index("model"))
    texts = zip(*(grid.column(grid.columns.index(name)) for name in ("text_a", "text_b")), strict=True)
    numbers = grid.column(grid.columns.index("pair") if "pair" in grid.columns else None)
    # The nth time that one model has a pair is the same pair as the nth time that another has it.
    turns: Counter[tuple[Any, ...]] = Counter()
    seen = set()
    wanted = []
    for model, pair in zip(models, zip(numbers, texts, strict=True), strict=True):
        turns[model, pair] += 1
        wanted.append((pair, turns[model, pair]) not in seen)
        seen.add((pair, turns[model, pair]))
    grid.keep(wanted)
    if "pair" in grid.columns and all(number.isdecimal() and len(number) < 10 for number in numbers):
        at = grid.columns.index("pair")
        order = sorted(range(len(grid.rows)), key=lambda index: int(grid.rows[index][at]))
        grid.rows, grid.lines = [grid.rows[i] for i in order], [grid.lines[i] for i in order]
    grid.understood.append(
        f"This is a table of scores from {counted(len(set(models)), 'model')}. Each pair was loaded once"
        f" ({counted(len(grid.rows), 'pair')} from {counted(len(models), 'row')})."
        " The scores are not labels."
    )
