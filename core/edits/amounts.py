"""Edits to numbers and quantifiers."""

import re
from collections.abc import Iterator

from .lexicon import AUXILIARIES, MONTHS, PREPOSITIONS, UNITS, listed
from .numerals import SCALES, VALUES, spell
from .phrases import phrase_at, phrase_between
from .sentence import Sentence
from .verbs import ANY_FORM, PRESENT

_NUMBER = re.compile(
    r"((?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]{1,9})(?:\.[0-9]+)?)(?:-[a-z-]+|[ap]m|[km]g|km|ml|[gm]b)?"
)
_RANGE_MARKS = frozenset({"-", "–", "—", "/", "to", "and", "or", "until", "through", "of", "out"})
_CURRENCIES = frozenset("$€£¥#")
_FREQUENCIES = {
    "always": "sometimes",
    "sometimes": "always",
    "usually": "rarely",
    "often": "rarely",
    "rarely": "often",
}
_BOUNDS = {
    "at least": "at most",
    "at most": "at least",
    "more than": "less than",
    "less than": "more than",
    "fewer than": "more than",
}
_SHARES = {
    "all of": "some of",
    "some of": "all of",
    "most of": "none of",
    "many of": "none of",
    "none of": "all of",
    "all the": "some of the",
    "all my": "some of my",
    "all our": "some of our",
    "all your": "some of your",
}
_COUNTS = {"all": "some", "some": "all", "many": "few", "most": "few", "few": "many"}
_GRADING = listed("grading")
_NO_WHOLE = frozenset({"time", "way", "same", "best", "while", "a", "which", "whom", "more"})
_PEOPLE = {"everyone": "nobody", "everybody": "nobody", "everything": "nothing"}


def _is_number(word: str) -> bool:
    return word[:1].isdigit() or word in VALUES or word in SCALES


def is_tied(s: Sentence, at: int) -> bool:
    """Whether a number is one end of a range, a part of a whole or a piece of a longer number."""
    for step in (-1, 1):
        near = [s[at + step * distance] for distance in (1, 2, 3)]
        if near[0] in VALUES or near[0][:1].isdigit():
            return True
        if near[0] in _RANGE_MARKS and (
            _is_number(near[1]) or (not near[1].isalpha() and _is_number(near[2]))
        ):
            return True
    return s[at - 1] in ("between", "from")


def _another(value: int) -> int:
    """A clearly different number that still fits as an hour, a day of the month or a plural."""
    return value + 2 if value < 8 else value - 3 if value <= 12 else value - 7


def _other_digits(word: str) -> str:
    if word.isdigit() and int(word) <= 31:
        return str(_another(int(word)))
    if re.fullmatch(r"1[0-9]{3}|20[0-9]{2}", word) and not word.endswith("000"):
        return str(int(word) - 3)
    # The leading digit, so that the change outweighs any "about".
    lead = next((index for index, digit in enumerate(word) if digit in "123456789"), 0)
    return word[:lead] + str(_another(int(word[lead]))) + word[lead + 1 :]


def change_number(s: Sentence) -> Iterator[str]:
    for at, word in enumerate(s.words):
        if not _is_number(word) or is_tied(s, at):
            continue
        if VALUES.get(word, 0) > 1:
            if s.is_plain(at) and s[at - 1] != "the" and "both" not in s.vocabulary:
                yield s.edited((at, at + 1, spell(_another(VALUES[word]))))
        elif (match := _NUMBER.fullmatch(word)) and not re.fullmatch("0[0-9]*|1", match[1]):
            whole = word == "100" and s[at + 1] in ("%", "percent", "per")
            yield s.edited(
                (at, at + 1, "70" if whole else _other_digits(match[1]) + s.typed(at)[match.end(1) :])
            )


def _counts_things(s: Sentence, at: int) -> bool:
    """Nobody writes "flight forty-two" or "five km"."""
    if s[at + 1] == "percent" or (s[at + 1] in UNITS and len(s[at + 1]) > 3):
        return True
    things = phrase_at(s, at + 1)
    labels = at > 1 and s.is_capital(at - 1)
    return bool(
        things and things.plural and things.shape == "bare" and things.head not in PRESENT and not labels
    )


def respell_number(s: Sentence) -> Iterator[str]:
    for at, word in enumerate(s.words):
        if not _is_number(word) or is_tied(s, at) or s[at + 1] in SCALES or s[at - 1] in SCALES:
            continue
        if s.touches_previous(at) or s[at - 1] in _CURRENCIES or s[at - 1] in MONTHS:
            continue
        if VALUES.get(word, 0) > 1 and s.is_plain(at) and s.is_content(at + 1):
            yield s.edited((at, at + 1, str(VALUES[word])))
        elif re.fullmatch("[2-9]|[1-9][0-9]", word) and _counts_things(s, at):
            yield s.edited((at, at + 1, spell(int(word)) if at else spell(int(word)).capitalize()))


def _opens_phrase(s: Sentence, at: int) -> bool:
    """Whether a quantifier starts a noun phrase here, unlike in "how many", "after all" or "they all"."""
    previous = s[at - 1]
    governs = previous in PREPOSITIONS - {"of", "as", "at", "after", "like", "than"} or previous in ANY_FORM
    return at == 0 or governs or (at == 1 and previous in AUXILIARIES) or previous == "that"


def _flip_bound(s: Sentence) -> Iterator[str]:
    for start, end, bound in s.find(_BOUNDS):
        amount = (_is_number(s[end]) or s[end] in _CURRENCIES) and s[end] not in ("one", "1")
        if amount and s[start - 1] not in ("no", "or", "little"):
            countable = _counts_things(s, end) and s[end + 1] not in UNITS and s[end + 1] != "percent"
            yield s.edited((start, end, "fewer than" if bound == "less than" and countable else bound))


def _change_frequency(s: Sentence) -> Iterator[str]:
    for start, end, frequency in s.find(_FREQUENCIES):
        if (
            start
            and s[start - 1] not in _GRADING
            and (s.is_content(end) or s[end] in ("late", "early", "been", "be"))
        ):
            yield s.edited((start, end, frequency))


def _change_share(s: Sentence) -> Iterator[str]:
    for start, end, share in s.find(_SHARES):
        if _opens_phrase(s, start) and s[end] not in _NO_WHOLE:
            yield s.edited((start, end, share))
    for start, end, count in s.find(_COUNTS):
        things = phrase_at(s, end) or phrase_between(s, end, end + 1)
        if (
            not things
            or things.shape != "bare"
            or not things.plural
            or things.is_time
            or things.end > end + 2
        ):
            continue
        # "Playing some games" is no claim about a share, and "all" would read badly there.
        if _opens_phrase(s, start) and (start == 0 or s[start] != "some"):
            yield s.edited((start, end, count))
    for start, end, nobody in s.find(_PEOPLE):
        if start == 0 and s[end] != "from":
            yield s.edited((start, end, nobody))


def change_quantifier(s: Sentence) -> Iterator[str]:
    yield from _flip_bound(s)
    # With a contrast, as in "some do and others don't", a changed half would contradict the other.
    contrasts = (
        not s.vocabulary.isdisjoint({"others", "other", "but", "while", "only"}) or s.words.count("some") > 1
    )
    if not (s.is_negative or contrasts):
        yield from _change_frequency(s)
        yield from _change_share(s)
