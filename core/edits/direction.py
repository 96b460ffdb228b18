"""Edits that reverse a route, a conversion or the order of two events."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .inflection import stem
from .lexicon import MONTHS, TIME_UNITS, UNITS, listed
from .peers import with_region
from .phrases import Phrase, exchange, extended, phrase_at
from .sentence import Sentence

_SPANS, _CONVERSIONS, _NOT_TEMPORAL = listed("spans"), listed("conversions"), listed("not_temporal")
_CHANGES = frozenset({"move", "change", "switch", "reschedule", "convert", "upgrade", "downgrade"})


def _endpoint(s: Sentence, start: int) -> Phrase | None:
    if s.match("#(?![NJ#.M])", start):
        return Phrase(start, start + 1, s[start], "number", False)
    if not (phrase := phrase_at(s, start)):  # The tagger takes "to checking" and "to spanish" for no nouns.
        return Phrase(start, start + 1, s[start], "bare", False) if s.match("[GJV](?:$|I)", start) else None
    return replace(phrase, end=with_region(s, extended(s, phrase, {"of"}).end))


def _are_ends(s: Sentence, first: Phrase, second: Phrase, changes: bool) -> bool:
    # "In Oregon" would be left behind with the wrong town.
    left_behind = s[second.end] == "in" and s.match("IM", second.end) and s[second.end + 1] not in MONTHS
    if (
        left_behind
        or s[second.end] in ("to", "from")
        or s.match("[DP#S]|&M", second.end)
        and not first.shape == second.shape == "name"
    ):
        return False
    measures = [one.is_time or one.shape == "number" for one in (first, second)]
    return all(measures) and changes if any(measures) else "pronoun" not in (first.shape, second.shape)


def _routes(s: Sentence) -> Iterator[tuple[Phrase, Phrase]]:
    for at in range(-1, s.end):
        converts = s.match("[VN]", at) and stem(s[at]) in _CONVERSIONS
        if not (s[at] in ("from", "to") or converts or (at < 0 and s.match("M+IM+$", 0))):
            continue
        before = {stem(word) for word in s.words[max(at - 8, 0) : at + 1]}
        if not before.isdisjoint(_SPANS) or not (first := _endpoint(s, at + 1)):
            continue
        link = first.end + 2 * (s[first.end] == "in" and s[first.end + 1].isdigit())
        if s[link] not in (("from",) if s[at] == "to" else ("to", "into")):
            continue
        second = _endpoint(s, link + 1)
        if second and _are_ends(s, first, second, not before.isdisjoint(_CHANGES)):
            alike = first.shape == second.shape and (first.shape == "name" or first.head not in UNITS)
            if s[at] == "from" or (
                alike
                and (s[at] != "to" or first.shape != "bare")
                and (s[at] == "to" or first.shape != "determined")
            ):
                yield first, second


def reverse_direction(s: Sentence) -> Iterator[str]:
    """Exchange where from and where to, or the two units of a conversion."""
    for at in range(s.end - 2):
        if s[at] in UNITS and s[at + 1] in ("to", "into", "in") and s[at + 2] in UNITS:
            # "5 miles in minutes" is a time, and there is no "1 miles".
            timed = (stem(s[at]) in TIME_UNITS) != (stem(s[at + 2]) in TIME_UNITS)
            if not timed and s[at - 1] not in ("1", "one") and not s.match("N", at + 3):
                yield s.edited(*exchange(s, *(Phrase(i, i + 1, s[i], "bare", True) for i in (at, at + 2))))
    if s.has({"to", "into"}):
        for first, second in _routes(s):
            yield s.edited(*exchange(s, first, second))


def reverse_time(s: Sentence) -> Iterator[str]:
    """Exchange "before" and "after", where they order two events."""
    if s.has({"earlier", "later", "previously", "could", "court", "judge", "committee"}):
        return
    for at, end, opposite in s.find({"before": "after", "after": "before"}):
        if stem(s[at - 1]) in _NOT_TEMPORAL or s[at - 1] == s[end] or s[end] in ("all", "having", "another"):
            continue
        # One returns "after ten years", but not "before ten years".
        event = phrase_at(s, s.match("R*", end))
        lasts = event and re.sub("s$", "", event.head) in TIME_UNITS | {"while"} and s[end] != "the"
        if s.match("[DNMPJG#]", end) and not lasts:
            yield s.edited((at, end, opposite))
