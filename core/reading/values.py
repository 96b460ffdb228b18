"""What a single cell can be: a number, a label word, a sentence."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence

from ..pairs.pair_set import DIFFERENT, SAME

_SAME_WORDS = """
    same true t yes y paraphrase paraphrases duplicate duplicates dup similar equivalent equal match matched
    matches matching positive pos relevant synonym samemeaning ja oui si sí wahr vrai verdadero gleich
"""
_DIFFERENT_WORDS = """
    different diff false f no n dissimilar mismatch unmatched negative neg irrelevant unrelated distinct
    opposite antonym differentmeaning nein non falsch faux falso verschieden
"""
NLI = {
    **dict.fromkeys(["entailment", "entails", "entailed", "entail"], SAME),
    **dict.fromkeys(["neutral", "contradiction", "contradicts", "contradictory"], DIFFERENT),
    **dict.fromkeys(["notentailment", "nonentailment", "notentailed"], DIFFERENT),
}
WORDS = {
    **{no + word: DIFFERENT for word in _SAME_WORDS.split() if len(word) > 3 for no in ("no", "not", "non")},
    **dict.fromkeys(_SAME_WORDS.split(), SAME),
    **dict.fromkeys(_DIFFERENT_WORDS.split(), DIFFERENT),
    **NLI,
}
NLI_LETTERS = {"e": SAME, "n": DIFFERENT, "c": DIFFERENT}
_MISSING = {"", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "nan", "none", "null", "<na>", "\\n", "hidden"}
_MISSING |= {"unlabelled", "unlabeled", "unknown"}
_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_SPACED_OR_UNSPACED_SCRIPT = re.compile(r"\S\s+\S|[\u0e00-\u0eff\u3040-\u9fff]{3}")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_STAMP = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}[\sT\d:.+\-Z]*(?:[AP]M|UTC)?")
SURROGATE = re.compile(r"[\ud800-\udfff]")


def key(text: str) -> str:
    """A name or label without case, spaces or punctuation."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKC", text).casefold())


def number(cell: str) -> float | None:
    """The cell's value. Scores are small, so a comma is always a decimal comma."""
    plain = cell if cell.isascii() else unicodedata.normalize("NFKC", cell).replace("−", "-")
    plain = plain.removeprefix("'").removesuffix("%").strip()
    if not _NUMBER.fullmatch(plain):
        return None
    value = float(plain.replace(",", "."))
    return value if math.isfinite(value) else None


def is_missing(cell: str) -> bool:
    """Whether a label or grade is not given. Never asked of texts."""
    return cell.casefold() in _MISSING


def is_label_word(cell: str) -> bool:
    return len(cell) < 30 and key(cell) in WORDS


def is_value(cell: str) -> bool:
    """Whether the cell could be a label or a grade."""
    return number(cell) is not None or is_label_word(cell)


def is_wordy(cell: str) -> bool:
    return not is_value(cell) and not _STAMP.fullmatch(cell)


def is_sentence(cell: str) -> bool:
    return bool(_SPACED_OR_UNSPACED_SCRIPT.search(cell) and _LETTERS.search(cell)) and is_wordy(cell)


def share(cells: Sequence[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, cells)) / len(cells) if cells else 0.0
