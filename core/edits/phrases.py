"""Noun phrases, found by their edges. Without a tagger, a phrase whose edge is in doubt is no phrase."""

from dataclasses import dataclass
from typing import Literal

from .lexicon import (
    ADJECTIVES,
    AUXILIARIES,
    COLOURS,
    DETERMINERS,
    MONTHS,
    TIME_UNITS,
    TITLES,
    WEEKDAYS,
    listed,
)
from .numerals import VALUES
from .sentence import Sentence, is_function_word
from .verbs import ANY_FORM, PAST, looks_past

LONGEST = 5
"""In words. The bound also keeps every rule linear in the length of the text."""

_ANIMATE = listed("animate")
_PLURALS = listed("irregular_plurals")
_UNCLEAR_NUMBER = listed("unclear_number")
_COMMON_ENDINGS = (
    "ing",
    "tion",
    "sion",
    "ity",
    "ness",
    "ment",
    "ism",
    "ers",
    "ists",
    "ors",
    "ians",
    "als",
    "ies",
)
_PARTICLES = frozenset({"de", "van", "von", "der", "da", "del", "la", "bin", "al"})


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    text: str
    """As it would be typed in mid-sentence."""
    head: str
    shape: Literal["name", "determined", "bare"]
    plural: bool | None

    @property
    def is_animate(self) -> bool:
        return self.head in _ANIMATE or self.head.removesuffix("s") in _ANIMATE

    @property
    def is_actor(self) -> bool:
        return self.shape == "name" or self.is_animate

    @property
    def is_time(self) -> bool:
        return self.head in MONTHS or self.head in WEEKDAYS or self.head.removesuffix("s") in TIME_UNITS


def is_common_noun(word: str) -> bool:
    """Whether a word owes its capital only to opening the sentence."""
    known = word in _ANIMATE or word.removesuffix("s") in _ANIMATE or word in ADJECTIVES or word in VALUES
    return known or (len(word) > 6 and word.endswith(_COMMON_ENDINGS))


def _in_name(s: Sentence, index: int) -> bool:
    typed = s.typed(index)
    acronym = len(typed) > 1 and typed.isupper()
    return typed != typed.lower() and typed[0].isalpha() and (acronym or not is_function_word(s[index]))


def _name_end(s: Sentence, start: int) -> int:
    end = start
    while end - start <= LONGEST:
        abbreviated = (
            s[end] == "." and end < s.end and (s[end - 1] in TITLES or s[end - 1][-2:-1] in ("", "."))
        )
        if not (
            _in_name(s, end)
            or (end > start and (abbreviated or (s[end] in _PARTICLES and _in_name(s, end + 1))))
        ):
            break
        end += 1
    return end


def _plural(word: str) -> bool | None:
    if word in _UNCLEAR_NUMBER:
        return None
    return word in _PLURALS or (word.endswith("s") and not word.endswith(("ss", "us", "is")))


def phrase_between(s: Sentence, start: int, end: int) -> Phrase | None:
    """These tokens as a name, or as a noun with its determiner and modifiers."""
    counted = s[start] in VALUES or s[start] in ("some", "several")
    first = start + (s[start] in DETERMINERS or counted)
    if not first < end <= first + LONGEST or s[end - 1].endswith("'s"):
        return None
    head, named = s[end - 1], _name_end(s, first) == end
    if named and not counted and not (end == 1 and is_common_noun(head)):
        if start == 0 and first == 0 and end > 1 and (s[0] in ANY_FORM or s[0] in ADJECTIVES - {"new"}):
            return None
        text = s.inside(start, end) if first > start else s.typed(start, end)
        return Phrase(
            start,
            end,
            text,
            head,
            "name",
            None if _plural(head) and (first > start or end - first > 1) else False,
        )
    for index in range(first, end):
        two_colours = s[index] == "and" and s[index - 1] in COLOURS and s[index + 1] in COLOURS
        if not (s.is_content(index) or two_colours):
            return None
    if head in ADJECTIVES or (
        head.endswith("ly") and head not in ("family", "butterfly", "supply", "assembly")
    ):
        return None
    plural = _plural(head)
    if plural and s[start] in ("a", "an", "another", "this", "that", "one"):
        return None
    if start == first == 0 and end > 1 and not is_common_noun(s[0]):
        return None
    return Phrase(start, end, s.inside(start, end), head, "determined" if first > start else "bare", plural)


def phrase_at(s: Sentence, start: int) -> Phrase | None:
    """The noun phrase that starts here and runs up to a function word, a participle or a mark."""
    first = start + (s[start] in DETERMINERS or s[start] in VALUES or s[start] in ("some", "several"))
    end = _name_end(s, first)
    if end == first or (first > start and s.is_content(end) and not _ends_phrase(s, end)):
        while end - first <= LONGEST and (
            s.is_content(end) or (s[end] == "and" and {s[end - 1], s[end + 1]} <= COLOURS)
        ):
            if end > first and _ends_phrase(s, end):
                break
            end += 1
    if (s.is_content(end) and not _ends_phrase(s, end)) or not _is_edge(s, end):
        return None
    return phrase_between(s, start, end)


def _ends_phrase(s: Sentence, index: int) -> bool:
    word = s[index]
    verbal = looks_past(word) or (word.endswith("ing") and word in ANY_FORM and word != "building")
    follows_noun = s[index - 1] not in ADJECTIVES
    return (
        verbal
        and follows_noun
        and not s.is_capital(index)
        and (not s.is_content(index + 1) or s.is_capital(index + 1))
    )


def _is_edge(s: Sentence, index: int) -> bool:
    word = s[index]
    return (
        word in ("", ".", ",", ";", "?", "!")
        or (word[0].isalpha() and not s.is_capital(index))
        or word == "i"
    )


def stands_alone(s: Sentence, phrase: Phrase) -> bool:
    """Whether a phrase can leave its place: nothing after it continues it, lists with it or describes it."""
    following = s[phrase.end]
    if (
        following in ("of", "and", "or", "who", "which", "that", "whose", "home", "one")
        or following in AUXILIARIES
    ):
        return False
    if following == ",":
        return s[phrase.end + 1] in ("but", "and", "please", "according", "although", "while")
    return not s.is_content(phrase.end) or (following not in PAST and following.endswith("ing"))
