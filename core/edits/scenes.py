"""Swaps of two like things in a description, such as "a mug on a book" or "a girl feeding a goat"."""

from collections.abc import Iterator

from .lexicon import BE, listed
from .phrases import LONGEST, Phrase, differ, exchange, phrase_between, stands_alone
from .sentence import Sentence
from .verbs import GERUND, PRESENT

_KNOWN = listed("things", "clothes", "animate")
_FIXTURES = frozenset(
    {"wall", "window", "door", "counter", "building", "tower", "shower", "camera", "fence", "tree"}
)
_SYMMETRIC = listed("symmetric_verbs")
_BEHIND = listed("directed_places") - {"inside"}
_POSTURES = listed("postures")
_AIMED = listed("aimed_verbs")


def known_phrase(s: Sentence, start: int) -> Phrase | None:
    """A noun phrase that ends in a listed noun, which shows where it ends even before a verb."""
    for end in range(start + 1, min(start + LONGEST, s.end) + 1):
        head, following = s[end - 1], s[end]
        if head in _KNOWN or head.removesuffix("s") in _KNOWN or head.removesuffix("es") in _KNOWN:
            closed = (
                not s.is_content(end) or following in _POSTURES or following in GERUND or following in PRESENT
            )
            if closed and s.is_plain(end - 1):
                return phrase_between(s, start, end)
    return None


def _relation_end(s: Sentence, at: int, animate: bool) -> int | None:
    """Where the second party starts, after a relation that holds one way only."""
    word = s[at]
    place = at + (word in _POSTURES)
    for length in (3, 1):
        link = " ".join(s.words[place : place + length])
        if link in _BEHIND or (link in ("on", "atop") and not animate):
            return place + length
    if not animate or word in _SYMMETRIC:
        return None
    if word in _AIMED and s[at + 1] in ("at", "toward", "towards", "after"):
        return at + 2
    verb = GERUND.get(word) or PRESENT.get(word)
    return at + 1 if verb and verb.has_passive else None


def swap_in_scene(s: Sentence) -> Iterator[str]:
    start = 2 if s[0] == "there" and s[1] in BE else 0
    first = known_phrase(s, start)
    if not first or first.shape != "determined":
        return
    at = first.end + 2 * (s[first.end] in ("that", "who") and s[first.end + 1] in BE)
    after = _relation_end(s, at + (s[at] in BE), first.is_animate)
    second = known_phrase(s, after) if after else None
    if (
        not second
        or second.shape != "determined"
        or s[second.start] in ("his", "her", "its", "their", "another")
    ):
        return
    alike = first.is_animate == second.is_animate and second.head.removesuffix("s") not in _FIXTURES
    verbless = not start and s[first.end] not in BE and not s[first.end].endswith("s") and second.end == s.end
    agrees = first.plural is not None and (
        first.plural == second.plural or (verbless and s[first.end].endswith("ing"))
    )
    if alike and agrees and differ(first, second) and stands_alone(s, second):
        yield exchange(s, first, second)
