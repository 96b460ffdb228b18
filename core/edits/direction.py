"""The edit that exchanges where from and where to."""

from collections.abc import Iterator

from .lexicon import AUXILIARIES, CLAUSE_WORDS, DETERMINERS, MONTHS, TIME_UNITS, UNITS, listed
from .names import Name, exchange_names, names_in
from .numerals import VALUES
from .phrases import Phrase, differ, exchange, phrase_at, stands_alone
from .sentence import Sentence
from .verbs import ANY_FORM, BASE, looks_past

_SPANS = listed("spans")
_JOURNEYS = listed("journeys")
_CONVERSIONS = listed("conversions")
_NOT_PLACES = _CONVERSIONS | listed("leads_to")
_CHANGING = frozenset({"move", "moved", "change", "changed", "switch", "switched", "reschedule", "went"})
_REACH = 12


def _is_journey(word: str) -> bool:
    stems = (word, word.removesuffix("s"), word.removesuffix("d"), word.removesuffix("ed"))
    return not _JOURNEYS.isdisjoint(stems) or (word in ANY_FORM and ANY_FORM[word].base in _JOURNEYS)


def _goes_one_way(s: Sentence, at: int) -> bool:
    """Whether something travels from here. Otherwise it is a span: "poets from Ovid to Keats"."""
    for index in range(at - 1, max(at - _REACH, 0) - 1, -1):
        if s[index] in _SPANS or (s[index] == "to" and index == at - 2):
            return False
        if s[index] in CLAUSE_WORDS - {"and"}:
            return False
        if _is_journey(s[index]) and (index == 0 or s.is_plain(index)):
            return True
        if s.is_plain(index) and (looks_past(s[index]) or s[index] in AUXILIARIES):
            return False
    return False


def _reverse_named_route(s: Sentence) -> Iterator[str]:
    """Places move with their regions: "from Salem, Oregon to Reno"."""
    starts: dict[int, Name] = {name.start: name for name in names_in(s)}
    for first in starts.values():
        if s[first.start - 1] != "from" or not _goes_one_way(s, first.start - 1):
            continue
        to = first.end + (s[first.end] == ",")
        # A date may come between the two ends.
        to += 2 * (s[to] == "in" and s[to + 1].isdigit())
        second = starts.get(to + 1) if s[to] == "to" else None
        if not second or (s[second.end] in ("to", "from", "and", "or") and s.is_capital(second.end + 1)):
            continue
        if not (s[second.end] == "in" and second.end + 1 in starts) and first.differs_from(second):
            yield exchange_names(s, first, second)


def _are_endpoints(s: Sentence, first: Phrase, second: Phrase) -> bool:
    if not differ(first, second) or not stands_alone(s, second) or s[second.end] in ("to", "from"):
        return False
    # In "to Salem in Oregon", the region would be left behind with the wrong town.
    if s[second.end] == "in" and s.is_capital(second.end + 1) and s[second.end + 1] not in MONTHS:
        return False
    if first.is_time or second.is_time:
        # "Open from May to July" is a span, and reversed it is hardly a sentence that anyone would write.
        return first.is_time and second.is_time and not s.vocabulary.isdisjoint(_CHANGING)
    if "bare" in (first.shape, second.shape):
        # In "from work to buy a car", what follows "to" is a verb.
        opens_clause = s[second.end] in DETERMINERS or s[second.end] in ("it", "them", "him", "me", "us")
        return first.shape == second.shape and s[second.start] not in BASE and not opens_clause
    return True


def _reverse_from_to(s: Sentence) -> Iterator[str]:
    for at in range(s.end):
        if s[at] not in ("from", "to") or not (first := phrase_at(s, at + 1)) or not _goes_one_way(s, at):
            continue
        if not (second := phrase_at(s, first.end + 1)) or not _are_endpoints(s, first, second):
            continue
        onward = s[at] == "from" and s[first.end] in ("to", "into")
        backward = s[at] == "to" and s[first.end] == "from" and first.shape == second.shape == "name"
        if onward or backward:
            yield exchange(s, first, second)


def _reverse_values(s: Sentence) -> Iterator[str]:
    """Only after a verb with no direction of its own: nothing "rose from 9 to 4"."""
    if s.vocabulary.isdisjoint(_CHANGING - {"moved", "went"}):
        return
    for at in range(s.end - 3):
        old, new = s[at + 1], s[at + 3]
        small = all(value.isdigit() and len(value) < 4 and value != "1" for value in (old, new))
        if (s[at], s[at + 2]) == ("from", "to") and small:
            yield s.edited((at + 1, at + 2, new), (at + 3, at + 4, old))


def _reverse_units(s: Sentence) -> Iterator[str]:
    for at in range(s.end - 2):
        if s[at] in UNITS and s[at + 1] in ("to", "into", "in") and s[at + 2] in UNITS - {s[at]}:
            amount = s[at - 1][:1].isdigit() or s[at - 1] in VALUES
            # "5 miles in minutes" is a time, not a conversion.
            timed = {s[at][:-1] in TIME_UNITS, s[at + 2][:-1] in TIME_UNITS} == {True, False}
            converts = (amount and s[at - 1] not in ("1", "one")) or at == 0 or s[at - 1] in _CONVERSIONS
            if converts and not timed and not s.is_content(at + 3):
                source = s.typed(at) if s.is_capital(at + 2) else s.inside(at, at + 1)
                yield s.edited((at, at + 1, s.typed(at + 2)), (at + 2, at + 3, source))


def _reverse_bare_route(s: Sentence) -> Iterator[str]:
    """With no "from": "Translate Dutch to Greek", or just "Oslo to Rome"."""
    for start in range(s.end):
        if (start and s[start - 1] not in _CONVERSIONS) or not (first := phrase_at(s, start)):
            continue
        second = phrase_at(s, first.end + 1) if s[first.end] in ("to", "into") else None
        if not second or first.shape != second.shape or not _are_endpoints(s, first, second):
            continue
        whole = (
            first.shape == "name" and second.end == s.end and s[0] not in _NOT_PLACES and s[0] not in ANY_FORM
        )
        if first.shape != "determined" if start else whole:
            yield exchange(s, first, second)


def reverse_direction(s: Sentence) -> Iterator[str]:
    yield from _reverse_from_to(s)
    yield from _reverse_named_route(s)
    yield from _reverse_values(s)
    yield from _reverse_units(s)
    yield from _reverse_bare_route(s)
