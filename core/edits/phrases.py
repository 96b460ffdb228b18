"""Noun phrases, found by their edges. Without a tagger, a phrase whose edge is in doubt is no phrase."""

import re
from dataclasses import dataclass
from typing import Literal

from .lexicon import (
    ADJECTIVES,
    AUXILIARIES,
    COLOURS,
    DETERMINERS,
    MONTHS,
    PRONOUNS,
    TIME_UNITS,
    TITLES,
    WEEKDAYS,
    listed,
)
from .numerals import VALUES
from .sentence import Sentence, is_function_word
from .verbs import ANY_FORM, GERUND, looks_past

LONGEST = 5
"""In words. The bound also keeps every rule linear in the length of the text."""

_ANIMATE = listed("animate")
_COMMON = _ANIMATE | ADJECTIVES | listed("bare_nouns") | VALUES.keys()
_NOUNS_IN_LY = frozenset({"family", "butterfly", "supply", "assembly"})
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
_SCORE = re.compile(r"\d+-\d+")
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
    def is_doubtful_name(self) -> bool:
        """A lone opening word has its capital whether it is a name or not."""
        return self.shape == "name" and self.end == 1 and self.text.istitle()

    @property
    def is_time(self) -> bool:
        return self.head in MONTHS or self.head in WEEKDAYS or self.head.removesuffix("s") in TIME_UNITS


def is_common_noun(word: str) -> bool:
    """Whether a word owes its capital only to opening the sentence."""
    known = word in _COMMON or word.removesuffix("s") in _ANIMATE
    return known or (len(word) > 6 and word.endswith(_COMMON_ENDINGS))


def _in_name(s: Sentence, index: int) -> bool:
    typed = s.typed(index)
    acronym = len(typed) > 1 and typed.isupper()
    label = typed == "A" and s.is_capital(index - 1) and s.is_content(index - 1)
    initial = typed in ("A", "I") and s[index + 1] == "." and s.is_capital(index + 2)
    return (
        typed != typed.lower()
        and typed[0].isalpha()
        and (acronym or label or initial or not is_function_word(s[index]))
    )


def name_end(s: Sentence, start: int) -> int:
    end = start
    while end - start <= LONGEST and (_in_name(s, end) or (end > start and _links_name(s, end))):
        end += 1
    return end


def _links_name(s: Sentence, index: int) -> bool:
    """The stop after a title or an initial, or a particle such as "van"."""
    if s[index] == ".":
        return index < s.end and (s[index - 1] in TITLES or len(s[index - 1].rpartition(".")[2]) == 1)
    return s[index] in _PARTICLES and _in_name(s, index + 1)


def _after_determiner(s: Sentence, start: int) -> int:
    return start + (s[start] in DETERMINERS or s[start] in VALUES or s[start] in ("some", "several"))


def _in_noun_phrase(s: Sentence, index: int) -> bool:
    return s.is_content(index) or (s[index] == "and" and {s[index - 1], s[index + 1]} <= COLOURS)


def _plural(word: str) -> bool | None:
    if word in _UNCLEAR_NUMBER:
        return None
    return word in _PLURALS or (word.endswith("s") and not word.endswith(("ss", "us", "is")))


def _name(s: Sentence, start: int, first: int, end: int) -> Phrase | None:
    if first == 0 and end > 1 and (s[0] in ANY_FORM or s[0] in ADJECTIVES - {"new"}):
        return None
    # "Paris" is one, but "the Tigers" and "General Motors" could be either.
    plural = None if end - start > 1 and _plural(s[end - 1]) else False
    text = s.inside(start, end) if first > start else s.typed(start, end)
    return Phrase(start, end, text, s[end - 1], "name", plural)


def phrase_between(s: Sentence, start: int, end: int) -> Phrase | None:
    """These tokens as a name, or as a noun with its determiner and modifiers."""
    first, head = _after_determiner(s, start), s[end - 1]
    if not first < end <= first + LONGEST or head.endswith("'s"):
        return None
    counted = first > start and s[start] not in DETERMINERS
    if name_end(s, first) == end and not counted and not (end == 1 and is_common_noun(head)):
        return _name(s, start, first, end)
    if not all(_in_noun_phrase(s, index) for index in range(first, end)):
        return None
    if head in ADJECTIVES or (head.endswith("ly") and head not in _NOUNS_IN_LY):
        return None
    # A plural in the middle is the head, and what follows it is a verb: "dogs chasing balls".
    if any(
        s.is_plain(index) and _plural(s[index]) and "'" not in s[index] for index in range(first, end - 1)
    ):
        return None
    plural = _plural(head)
    if plural and s[start] in ("a", "an", "another", "this", "that", "one"):
        return None
    if first == 0 and end > 1 and not is_common_noun(s[0]):
        return None
    return Phrase(start, end, s.inside(start, end), head, "determined" if first > start else "bare", plural)


def phrase_at(s: Sentence, start: int) -> Phrase | None:
    """The noun phrase that starts here and runs up to a function word, a participle or a mark."""
    first = _after_determiner(s, start)
    end = name_end(s, first)
    if end == first or first > start:
        while (
            end - first <= LONGEST
            and _in_noun_phrase(s, end)
            and (end == first or not _is_participle(s, end))
        ):
            end += 1
    return phrase_between(s, start, end) if _is_edge(s, end) else None


def _is_participle(s: Sentence, index: int) -> bool:
    """Whether a word is a verb after a noun, as in "a man holding a cup", and no modifier of the next."""
    word = s[index]
    verbal = looks_past(word) or (word in GERUND and word != "building")
    modifies = s[index - 1] in ADJECTIVES or (s.is_content(index + 1) and not s.is_capital(index + 1))
    return verbal and not modifies and not s.is_capital(index)


def _is_edge(s: Sentence, index: int) -> bool:
    word = s[index]
    if word in ("", ".", ",", ";", "?", "!", "i") or _SCORE.fullmatch(word):
        return True
    return _is_participle(s, index) or (is_function_word(word) and not s.is_capital(index))


def stands_alone(s: Sentence, phrase: Phrase) -> bool:
    """Whether a phrase can leave its place: nothing after it continues, lists with or describes it."""
    following, then = s[phrase.end], s[phrase.end + 1]
    if following == "and":
        return then in PRONOUNS or (looks_past(then) and s.is_plain(phrase.end + 1))
    if following == ",":
        return then in ("but", "please", "according", "although", "while") or (
            then == "and" and s[phrase.end + 2] in PRONOUNS
        )
    if following in ("of", "or", "who", "which", "that", "whose", "home", "one") or following in AUXILIARIES:
        return False
    return not s.is_content(phrase.end) or following in GERUND


def exchange(s: Sentence, first: Phrase, second: Phrase) -> str:
    return s.edited((first.start, first.end, second.text), (second.start, second.end, first.text))


def differ(first: Phrase, second: Phrase) -> bool:
    """Whether they are two things, and not one thing named twice."""
    a, b = (set(phrase.text.split()) - DETERMINERS for phrase in (first, second))
    return not (a <= b or b <= a)
