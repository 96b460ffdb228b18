"""Numbers in words, read and written."""

from collections.abc import Sequence

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"

VALUES = {word: value for value, word in enumerate(_SMALL.split())}
VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
_WORDS = {value: word for word, value in VALUES.items()}


def spell(value: int) -> str:
    """A number from 0 to 99."""
    return _WORDS.get(value) or f"{_WORDS[value - value % 10]}-{_WORDS[value % 10]}"


def _at(words: Sequence[str], index: int) -> str:
    return words[index] if index < len(words) else ""


def _below_hundred(words: Sequence[str], start: int) -> tuple[int, int] | None:
    if (value := VALUES.get(_at(words, start))) is None:
        return None
    unit = VALUES.get(_at(words, start + 1), 0)
    return (value + unit, start + 2) if value >= 20 and 0 < unit < 10 else (value, start + 1)


def _below_thousand(words: Sequence[str], start: int) -> tuple[int, int] | None:
    one = _at(words, start) == "a" and _at(words, start + 1) in SCALES
    head = (1, start + 1) if one else _below_hundred(words, start)
    if not head or _at(words, head[1]) != "hundred":
        return head
    value, end = head[0] * 100, head[1] + 1
    tail = _below_hundred(words, end + (_at(words, end) == "and"))
    # In "one hundred and two hundred", the "two" starts the next number.
    return (value + tail[0], tail[1]) if tail and _at(words, tail[1]) != "hundred" else (value, end)


def read_number(words: Sequence[str], start: int) -> tuple[int, int] | None:
    """The value of the number in words that starts here, and where it ends."""
    total, end, ceiling = 0, start, 10**15
    while group := _below_thousand(words, end + (end > start and _at(words, end) == "and")):
        value, after = group
        scale = SCALES.get(_at(words, after), 1)
        if scale >= ceiling:
            break
        total, end, ceiling = total + value * scale, after + (scale > 1), scale
        if scale == 1:
            break
    return (total, end) if end > start else None
