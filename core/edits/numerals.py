"""Numbers in words, written by num2words and read by text2num."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from num2words import num2words
from text_to_num import text2num

VALUES: dict[str, int] = {num2words(value): value for value in range(100)}
ORDINALS: dict[str, str] = {num2words(n, to="ordinal"): num2words(n, to="ordinal_num") for n in range(1, 13)}
SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_PARTS = {*VALUES, *SCALES, "and"} - {"zero"}
_LONGEST = 20


def read_number(words: Sequence[str], start: int) -> tuple[int, int] | None:
    """The value of the longest number in words that starts here, and where it ends."""
    first = "one" if words[start] == "a" and SCALES.keys() & words[start + 1 : start + 2] else words[start]
    if first not in VALUES:
        return None
    run = [first, *takewhile(_PARTS.__contains__, words[start + 1 : start + _LONGEST]), ""]
    for end in range(len(run) - 1, 1, -1):
        # "One hundred and two hundred" and "twenty and one" are two numbers each.
        joined = all(run[at - 1] in SCALES for at in range(end) if run[at] == "and")
        if joined and run[end] not in SCALES and first != "zero":
            with suppress(ValueError):
                return int(text2num(" ".join(run[:end]), "en")), start + end
    return VALUES[first], start + 1
