"""Swaps of what is said of two different nouns: their colours, materials, sizes or amounts."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .amounts import is_tied
from .lexicon import ADJECTIVES, COLOURS, UNITS, listed
from .numerals import SCALES, VALUES
from .phrases import LONGEST
from .sentence import Sentence
from .verbs import GERUND, looks_past

_MATERIALS = listed("materials")
_LARGE, _SMALL = listed("large"), listed("small")
_FIXED = listed("fixed_after_attribute") - {"house", "box", "tree"}
_CONCRETE = listed("things", "clothes", "animate", "scenes") | {"house"}
_ANIMATE = listed("animate")
_LOOKS = COLOURS | _MATERIALS | _LARGE | _SMALL | listed("looks")
_ONLY_ADJECTIVES = (COLOURS - {"orange", "silver"}) | {"wooden"}
_PLURALS = listed("irregular_plurals")
_SHADES = frozenset({"light", "dark", "bright", "pale", "navy", "and", "or", ",", "-", "/", "&"})
_BEFORE_SOLE = frozenset({"a", "an", "the", "some", "with", "two", "three"})
_CURRENCIES = frozenset("$€£")
_AMOUNT = re.compile(r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{0,2}|0(?=\.))(?:\.[0-9]+)?")
_LONGEST_GAP = 16


class _Modifier(NamedTuple):
    start: int
    end: int
    nouns: frozenset[str]
    """The words that it describes."""


def _is_in(noun: str, nouns: frozenset[str]) -> bool:
    return not nouns.isdisjoint((noun, noun.removesuffix("s"), noun.removesuffix("es")))


def _described(s: Sentence, start: int) -> list[str]:
    """The words from here to the end of the noun phrase."""
    end = start
    while end < start + LONGEST and s.is_content(end) and s.is_plain(end):
        if end > start and (s[end] in GERUND or looks_past(s[end])):
            break
        end += 1
    return s.words[start:end]


def _modifiers(s: Sentence, family: frozenset[str]) -> Iterator[_Modifier]:
    for start in range(s.end):
        if s[start] not in family or not s.is_plain(start) or s[start - 1] in family:
            continue
        coordinated = (
            s[start - 1] in ("and", ",")
            and s.is_content(start - 2)
            and s[start - 2] not in family | ADJECTIVES
        )
        if s[start - 1] in _SHADES and not coordinated:
            continue
        end = start + (3 if s[start + 1] == "and" and s[start + 2] in family else 1)
        nouns = [word for word in _described(s, end) if word not in ADJECTIVES]
        if not nouns or s[end] in family or nouns[0] in _FIXED:
            continue
        # "Dressed in red walks" has no noun, and "a glass sits" no material.
        concrete = any(_is_in(word, _CONCRETE) for word in nouns)
        attributive = s[start - 1] not in ("in", "wearing", "is", "are") and s[end] not in GERUND
        if concrete or (attributive and s[start] in _ONLY_ADJECTIVES):
            yield _Modifier(start, end, frozenset(word.removesuffix("s") for word in nouns))


def _exchanges(s: Sentence, first: _Modifier, second: _Modifier) -> Iterator[str]:
    a, b = (s.inside(one.start, one.end) for one in (first, second))
    # "A red car and a blue car" are the same two cars in either order.
    apart = first.nouns.isdisjoint(second.nouns) and second.start - first.end <= _LONGEST_GAP
    if apart and set(a.split()) != set(b.split()) and {a, b} != {"grey", "gray"}:
        yield s.edited((first.start, first.end, b), (second.start, second.end, a))


def swap_attributes(s: Sentence) -> Iterator[str]:
    for family in (COLOURS, _MATERIALS):
        for first, second in pairwise(_modifiers(s, family)):
            yield from _exchanges(s, first, second)
    for first, second in pairwise(_modifiers(s, _LARGE | _SMALL)):
        if (s[first.start] in _LARGE) != (s[second.start] in _LARGE):
            yield from _exchanges(s, first, second)
    # Attributes of different sorts have a fixed order, so only a noun's sole attribute can give way.
    sole = (
        one
        for one in _modifiers(s, _LOOKS)
        if s[one.start - 1] in _BEFORE_SOLE and s[one.end] not in ADJECTIVES and not looks_past(s[one.end])
    )
    for first, second in pairwise(sole):
        words = {s[first.start], s[second.start]}
        living = any(_is_in(noun, _ANIMATE) for noun in first.nouns | second.nouns)
        if not (living or words <= _LARGE or words <= _SMALL):
            yield from _exchanges(s, first, second)


def _unit(s: Sentence, at: int) -> str:
    """What the number here measures or counts. Only a plural or a sign fits any other number."""
    if s[at - 1] in _CURRENCIES:
        return s[at - 1]
    if s.touches_previous(at) or (at > 1 and s.is_capital(at - 1)) or s[at + 1] in SCALES:
        return ""
    if s[at + 1] in ("%", "percent") or (s[at + 1], s[at + 2]) == ("per", "cent"):
        return "%"
    nouns = _described(s, at + 1)[:3]
    return next(
        (noun for noun in nouns if noun in _PLURALS or noun in UNITS or re.search("[^su']s$", noun)), ""
    )


def _amounts(s: Sentence) -> Iterator[_Modifier]:
    for at, word in enumerate(s.words):
        number = (VALUES.get(word, 0) > 1 and s.is_plain(at)) or (_AMOUNT.fullmatch(word) and word != "1")
        if number and not is_tied(s, at) and (unit := _unit(s, at)):
            yield _Modifier(at, at + 1, frozenset({unit}))


def _fits(word: str, unit: frozenset[str]) -> bool:
    """There are no "2.5 goats", no "$two", and seldom "4,000 percent"."""
    if unit == {"%"}:
        return not word.isalpha() and float(word.replace(",", "")) < 100
    if unit <= _CURRENCIES:
        return not word.isalpha() and len(word.partition(".")[2]) in (0, 2)
    return "." not in word or unit <= UNITS or unit == {"points"}


def swap_amounts(s: Sentence) -> Iterator[str]:
    for first, second in pairwise(_amounts(s)):
        a, b = s[first.start], s[second.start]
        # "Two of the five" and "ten people, including two boys" would be left impossible.
        part = not {"including", "of", "which", "whom"}.isdisjoint(s.words[first.end : second.start])
        if not part and a.isalpha() == b.isalpha() and _fits(a, second.nouns) and _fits(b, first.nouns):
            yield from _exchanges(s, first, second)
