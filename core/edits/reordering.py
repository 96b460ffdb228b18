"""Edits that change the order of the words and keep the meaning."""

from collections.abc import Iterator
from itertools import pairwise

from .clauses import main_clause, tense_of
from .inflection import verb_of
from .lexicon import BE, listed, paired
from .phrases import exchange, inside, phrase_at, phrases_in
from .sentence import Sentence

_FIXED_PAIRS, _COLOURS = frozenset(paired("fixed_pairs")), listed("colours")
_NO_PASSIVE = listed("no_passive", "symmetric")
_BOUND = frozenset({"his", "her", "its", "their", "another", "other"})
_SCOPED = listed("quantifiers") | _BOUND


def swap_conjuncts(s: Sentence) -> Iterator[str]:
    """Turn "A and B" round, where nothing near it belongs to just one of the two."""
    if not s.has({"and", "or"}) or s.has({"respectively", "former", "latter", "then", "order"}):
        return
    for first, second in pairwise(phrases_in(s)):
        if s.words[first.end : second.start] not in (["and"], ["or"]) or first.shape != second.shape:
            continue
        # "John and Mary Holt" share a surname, and "red apples and pears" may share an adjective.
        even = s.tags[first.start : first.end] == s.tags[second.start : second.end]
        separate = even or s.tags[first.start] == s.tags[second.start] == "D"
        subject = first.start == s.match("[^,VX]*,", 0) and s.match("[VX]", second.end)
        # In "a man with a hat and a woman", the second belongs higher up.
        last = second.end == s.end and (
            first.is_animate == second.is_animate or s.match("V", first.start - 1)
        )
        fixed = (first.head, second.head) in _FIXED_PAIRS or s[second.start] in _BOUND or first.is_time
        if separate and (subject or last) and not fixed and first.shape != "pronoun":
            yield s.edited(*exchange(s, first, second))
    for at in range(1, s.end - 3):
        if s[at + 1] == "and" and {s[at], s[at + 2]} <= _COLOURS and s.match("D...N", at - 1):
            yield s.edited((at, at + 1, s[at + 2]), (at + 2, at + 3, s[at]))


def _date_end(s: Sentence, at: int) -> int:
    """The end of a phrase such as "in 2019" or "on Friday" that starts here, or else 0."""
    end = s.match("I#?M?#?", at) if s[at] in ("in", "on") else 0
    day = phrase_at(s, at + 1)
    dated = end and (
        (len(s[end - 1]) == 4 and s[end - 1].isdigit()) or (day and day.is_time and day.end == end)
    )
    return end if dated and not s.match("[NMS]", end) else 0


def move_phrase(s: Sentence) -> Iterator[str]:
    """Move a date, or the place of a scene, between the two ends of a sentence with one clause."""
    clause = main_clause(s) if s.has({"in", "on"}) and not (s.is_question or s.negations) else None
    if not clause or not clause.subject or not clause.is_statement:
        return
    if s.match(r".*[VGXCW&T,]", clause.verb + 1):
        return
    start, comma = clause.subject.start, " ," if s.text.rstrip().endswith(" .") else ","
    if start and (end := _date_end(s, 0)) >= start - (s[start - 1] == ","):
        yield s.edited((0, s.end, f"{s.typed(start, s.end)} {inside(s, 0, end)}"))
    for at in range(clause.verb + 1, s.end if start == 0 else 0):
        scene = (
            s[at] == "in" and s.match("XGIDN$", at - 2) and s[at - 1] not in ("lying", "sitting", "standing")
        )
        end = s.end if scene else _date_end(s, at)
        if end and s[at - 1] not in BE and (end == s.end or s.match("I", end)):
            yield s.edited((0, end, f"{s.typed(at, end)}{comma} {inside(s, 0, at)}"))


def change_voice(s: Sentence) -> Iterator[str]:
    """Active to passive or back, where the clause is just a subject, a verb, an object and perhaps a date."""
    clause = main_clause(s)
    if (
        not clause
        or not (subject := clause.subject)
        or not clause.is_statement
        or s.negations
        or s.has(_SCOPED)
    ):
        return
    helpers, verb = s.words[subject.end : clause.verb], verb_of(s[clause.verb])
    other = phrase_at(s, clause.verb + 1 + clause.passive)
    if (
        not (verb and other and BE.issuperset(helpers))
        or verb.base in _NO_PASSIVE
        or s.match("X", clause.verb)
    ):
        return
    if clause.passive != (s[clause.verb + 1] == "by") or s.end not in (other.end, _date_end(s, other.end)):
        return
    # A bare singular is often no object or agent: "plays guitar", "paid by card".
    mass = other.shape == "bare" and not other.plural and subject.shape != "bare"
    ongoing = "being" in helpers or s.tags[clause.verb] == "G"
    if (
        mass
        or other.is_time
        or subject.is_time
        or "pronoun" in (subject.shape, other.shape)
        or (ongoing and not helpers)
    ):
        return
    past = helpers[0] in ("was", "were") if helpers else tense_of(s, clause) == "past"
    be = (("is", "are"), ("was", "were"))[past][other.plural]
    if not clause.passive:
        middle = f"{be} {'being ' * ongoing}{verb.participle} by"
    else:
        middle = (
            f"{be} {verb.gerund}"
            if ongoing
            else verb.past
            if past
            else verb.base
            if other.plural
            else verb.present
        )
    yield s.edited(*exchange(s, subject, other), (subject.end, other.start, middle))
