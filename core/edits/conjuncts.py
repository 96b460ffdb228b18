"""The edit that reorders "A and B" and keeps the meaning."""

from collections.abc import Iterator
from itertools import pairwise

from .clauses import opening_end
from .lexicon import (
    BE,
    COLOURS,
    MONTHS,
    PREPOSITIONS,
    listed,
    paired,
)
from .names import Name, exchange_names, names_in, rank
from .phrases import Phrase, exchange, phrase_at
from .scenes import known_phrase
from .sentence import Sentence
from .verbs import ANY_FORM, GERUND, looks_past

_FIXED_PAIRS = frozenset(paired("fixed_pairs"))
_CLOTHES = listed("clothes")
_BEFORE_NAMES = PREPOSITIONS | BE
_ORDERED = frozenset({"respectively", "former", "latter", "then", "order"})
_POSSESSIVES = frozenset({"his", "her", "its", "their", "another", "other"})
_LOOSE_PREPOSITIONS = PREPOSITIONS - {"of", "in", "as", "to", "on", "at"}


def _conjuncts(s: Sentence, start: int) -> tuple[Phrase, Phrase] | None:
    first = phrase_at(s, start)
    second = phrase_at(s, first.end + 1) if first and s[first.end] in ("and", "or") else None
    if not first or not second or first.shape != second.shape or first.text.lower() == second.text.lower():
        return None
    if (
        first.is_time
        or (first.head, second.head) in _FIXED_PAIRS
        or not _POSSESSIVES.isdisjoint(second.text.split())
    ):
        return None
    # "John and Mary Smith" share a surname, and "red apples and pears" may share an adjective.
    even = first.end - first.start == second.end - second.start
    separate = {
        "name": even and (s[first.start] == "the") == (s[second.start] == "the"),
        "bare": even and first.end - first.start == 1,
        "determined": True,
    }
    return (first, second) if separate[first.shape] else None


def _is_closed(s: Sentence, first: Phrase, second: Phrase) -> bool:
    """Whether nothing around a pair belongs to just one of the two."""
    previous, following = s[first.start - 1], s[second.end]
    if first.start == 0:
        return following in ("are", "were", "have") or (first.shape == "name" and looks_past(following))
    if first.shape == "name":
        # In "Ministry of Trade and Industry", they are the end of a longer name.
        in_name = first.start > 2 and s.is_capital(first.start - 2)
        return not in_name and (second.end == s.end or following in _LOOSE_PREPOSITIONS)
    # After most prepositions, the second may belong higher up: "a man with a hat and a woman".
    objects = previous in ANY_FORM or previous == "between"
    return objects and second.end == s.end and (first.shape != "bare" or bool(first.plural and second.plural))


def _swap_colours(s: Sentence) -> Iterator[str]:
    # A black and white picture is not white and black.
    if not s.vocabulary.isdisjoint({"photo", "photograph", "picture", "image", "film"}):
        return
    for at in range(s.end - 3):
        if s[at + 1] == "and" and {s[at], s[at + 2]} <= COLOURS and s.is_plain(at) and s.is_content(at + 3):
            shaded = s[at - 1] in COLOURS or s[at - 1] in (",", "light", "dark", "bright", "in")
            if not shaded:
                yield s.edited((at, at + 1, s[at + 2]), (at + 2, at + 3, s[at]))


def _are_peers(s: Sentence, first: Name, second: Name) -> bool:
    if (s[first.end - 1], s[second.start]) in _FIXED_PAIRS:
        return False
    kinds = {first.kind, second.kind} - {""}
    if kinds == {"person", "party"}:
        kinds = {"person"}
    if len(kinds) != 1 or (
        (first.words[0] == "the") != (second.words[0] == "the") and not rank(second.words)
    ):
        return False
    # "Northern Chile and Peru" may share the adjective.
    if not s.is_capital(first.start) and first.words[0] != "the":
        return False
    if kinds <= {"person", "party"}:
        return (len(first.words) > 1) == (len(second.words) > 1)
    # In "Salem, Oregon and Reno", the state belongs to the town before it.
    return s[first.start - 1] != "," or (bool(rank(first.words)) and rank(first.words) == rank(second.words))


def _swap_names(s: Sentence) -> Iterator[str]:
    """Two names of one kind, alone or at the end of a list."""
    names = names_in(s)
    for index, (first, second) in enumerate(pairwise(names)):
        if s.words[first.end : second.start] not in (["and"], ["or"], [",", "and"]):
            continue
        previous, following = s[first.start - 1], s[second.end]
        earlier = names[index - 1] if index else None
        in_list = (
            previous == "," and earlier and earlier.end == first.start - 1 and _are_peers(s, earlier, first)
        )
        subject = first.start == opening_end(s)
        if not (
            in_list
            or (s[first.end] != "," and (subject or previous in _BEFORE_NAMES or previous in ANY_FORM))
        ):
            continue
        # After any other name, a verb starts a new clause: "sung by Ann and Ben wrote it".
        predicate = following in ("are", "were", "have") or looks_past(following)
        dated = following in ("in", "on") and (s[second.end + 1].isdigit() or s[second.end + 1] in MONTHS)
        closed = (
            predicate
            if subject
            else following in ("", ".", ";")
            or (following == "and" and looks_past(s[second.end + 1]))
            or (dated and not any(word.isdigit() for word in s.words[max(first.start - 12, 0) : first.start]))
        )
        if closed and _are_peers(s, first, second) and first.differs_from(second):
            yield exchange_names(s, first, second)


def _swap_things(s: Sentence) -> Iterator[str]:
    """Two objects or garments that close a description, as in "a desk with a lamp and a blue mug"."""
    for at in range(1, s.end):
        if s[at - 1] not in ("with", "wearing", "has", "holding", "in") or not (first := known_phrase(s, at)):
            continue
        second = known_phrase(s, first.end + 1) if s[first.end] == "and" else None
        if not second or first.is_animate or second.is_animate or first.head == second.head:
            continue
        worn = {first.head, second.head} <= _CLOTHES
        closed = second.end == s.end or (worn and (s[second.end] in GERUND or s[second.end] == "is"))
        # An article or an adjective that only the first one has may cover both.
        separate = second.shape == "determined" or (second.plural and second.end - second.start > 1)
        if closed and separate and (worn or s[at - 1] != "in") and (first.shape != "bare" or first.plural):
            yield exchange(s, first, second)


def swap_conjuncts(s: Sentence) -> Iterator[str]:
    if not s.vocabulary.isdisjoint(_ORDERED):
        return
    for at in range(s.end):
        after_verb = s[at - 1] in ANY_FORM and (at == 1 or s.is_plain(at - 1))
        opens = at == 0 or after_verb or s[at - 1] in PREPOSITIONS
        if opens and (pair := _conjuncts(s, at)) and _is_closed(s, *pair):
            yield exchange(s, *pair)
    yield from _swap_names(s)
    yield from _swap_things(s)
    yield from _swap_colours(s)
