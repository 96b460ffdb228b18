"""What the user can say about a file, where detection is not enough."""

from dataclasses import dataclass

ROLES = ("text_a", "text_b", "negative", "label", "grade", "category", "family", "text", "group")
IGNORE = "none"


@dataclass(frozen=True)
class ReadOptions:
    """Every field left at None is detected.

    A column is given by its name or its 1-based number, or as "none" to ignore a detected one. `negative` is
    a triplet's third text, and `text` the column for `read_texts`. `same_values` are the label values that
    mean same (the others mean different), and `same_from` is the grade from which a pair counts as same.
    `group`, which is never detected, is the column of a log whose texts want the same answer.
    """

    text_a: str | None = None
    text_b: str | None = None
    negative: str | None = None
    label: str | None = None
    grade: str | None = None
    category: str | None = None
    family: str | None = None
    text: str | None = None
    header: bool | None = None
    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    same_values: tuple[str, ...] | None = None
    same_from: float | None = None
    group: str | None = None
