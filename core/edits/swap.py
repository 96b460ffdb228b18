"""The edit that makes two parties trade roles."""

from collections.abc import Iterator
from dataclasses import replace

from .clauses import Clause, agreement, main_clause
from .inflection import stem
from .lexicon import BE, UNITS, listed
from .peers import swap_peers
from .phrases import OBJECT_FORMS, SUBJECT_FORMS, Phrase, exchange, extended, phrase_at, phrases_in
from .sentence import Sentence

_SYMMETRIC, _ONE_WAY_WITH, _GIVING = listed("symmetric"), listed("one_way_with"), listed("giving")
_ORDERING = frozenset({"before", "after", "above", "below", "behind", "over", "under", "inside", "than"})
_DIRECTED = _ORDERING | {"to", "from", "against", "by", "into", "of", "beneath", "underneath"}
_LOOSE = frozenset({"in", "at", "during", "since", "until", "as", "like", "throughout", "without"})
_AIMED = frozenset({"be", "lie", "locate", "invest", "believe", "result", "look", "laugh", "smile", "shout"})
_PLACES = frozenset({"front", "top", "love", "charge", "north", "south", "east", "west", "left", "right"})


def _is_mutual(s: Sentence, start: int, end: int) -> bool:
    """Whether the words from the verb up to the second party name a relation that holds both ways."""
    between = [word for at in range(start, end) if s.is_plain(at) for word in (s[at], stem(s[at]))]
    if s[end - 1] == "with":
        return _ONE_WAY_WITH.isdisjoint(between)
    return s[end - 1] != "than" and not _SYMMETRIC.isdisjoint(between)


def _link_score(s: Sentence, clause: Clause, other: Phrase, first: bool) -> int | None:
    """How surely the words before a phrase make it the second party. None if they do not."""
    link, verb = s[other.start - 1], stem(s[clause.verb])
    copula = s[clause.verb] in BE
    if link == "than" or (link == "by" and clause.passive):
        return 8
    if not s.match("[IU]", other.start - 1) or other.shape == "pronoun" and other.start == clause.verb + 1:
        return None if not first or clause.passive or copula else 3
    if link in _LOOSE and s.match("I", other.start - 1):
        return 1 if copula or (first and verb in _AIMED) or (first and link == "at") else None
    if first:
        return 2
    return 3 if verb in _GIVING and link in ("to", "from") else 1 if link in _DIRECTED else None


def _parties(s: Sentence, clause: Clause, subject: Phrase) -> Iterator[tuple[int, Phrase]]:
    """Each phrase after the verb that could trade places with the subject, and a score for it."""
    after, first = max(clause.verb + 1, subject.end), True
    end = s.match(r"(?:[^,CW.VX]|(?<=T)V)*", after)
    copula = s[clause.verb] in BE
    links = {
        "of",
        "and",
        s[phrase.end] if (phrase := phrase_at(s, subject.start)) and phrase.end < subject.end else "",
    }
    for other in phrases_in(s):
        if not after <= other.start < end or (other.head in _PLACES and s.match("I", other.end)):
            continue
        if (other.is_time and not subject.is_time) or (other.head in UNITS and other.shape != subject.shape):
            continue
        score = _link_score(s, clause, other, first)
        if "T" in s.tags[after : other.start] and subject.shape != other.shape:
            score = None
        owner = s.tags.find("S", other.start, other.end)
        if owner > 0 and "S" not in s.tags[subject.start : subject.end] and (copula or subject.is_animate):
            named = s.tags[owner - 1] == "M"  # "Ann is Ben's manager", "Ann broke Ben's record".
            if not (copula and stem(other.head) in _SYMMETRIC) and (score or (copula and first)):
                yield (
                    (score or 0) + 4,
                    Phrase(other.start, owner, s[owner - 1], "name" if named else "determined", False),
                )
        elif score is not None:
            if stem(s[clause.verb]) in _GIVING and first:
                other = _recipient(s, other)
            alike = 3 * (other.shape == subject.shape) + 2 * (other.is_animate == subject.is_animate)
            yield score + alike, extended(s, other, links | {"who"})
        elif (
            copula
            and first
            and other.end == s.end
            and other.start == after
            and _are_classes(s, subject, other)
        ):
            yield 1, other
        first = False


def _recipient(s: Sentence, phrase: Phrase) -> Phrase:
    """The first of two objects that read as one phrase, as in "owes the baker money"."""
    last = phrase.end - 1
    shape = "name" if s.match("M", last - 1) else phrase.shape
    shorter = replace(
        phrase,
        end=last,
        head=s[last - 1],
        shape=shape,
        plural=stem(s[last - 1]) != s[last - 1] and shape != "name",
    )
    return (
        shorter
        if last > phrase.start and s.match("[NM]N", last - 1) and shorter.is_animate and not phrase.is_animate
        else phrase
    )


def _are_classes(s: Sentence, first: Phrase, second: Phrase) -> bool:
    """As in "squares are rectangles", or "a square is a rectangle"."""
    plurals = first.shape == second.shape == "bare" and first.plural and second.plural
    return plurals or {s[first.start], s[second.start]} <= {"a", "an"}


def _can_trade(s: Sentence, clause: Clause, subject: Phrase, other: Phrase) -> bool:
    if _is_mutual(s, clause.verb, other.start) or s.match("[VG]", other.end):
        return False
    if "pronoun" in (subject.shape, other.shape):
        # "I need a taxi" has one party, and "tell me" in "can you tell me the time" is a manner of speaking.
        polite = not clause.is_statement and s[clause.finite] in ("can", "could", "would", "will")
        return subject.is_animate and other.is_animate and not polite and "T" not in s.tags
    things = sorted((subject, other), key=lambda one: one.is_animate)
    if things[0].shape == "bare" and not things[0].plural and things[1].shape == "determined":
        return not things[1].is_animate  # "A man is playing guitar."
    # "Critics called Ann a genius" would not agree.
    return (
        subject.plural == other.plural or not s.match("DJ*N$", other.end) or stem(s[clause.verb]) in _GIVING
    )


def _swap_subject(s: Sentence, clause: Clause, subject: Phrase) -> Iterator[str]:
    for _, other in sorted(_parties(s, clause, subject), key=lambda found: -found[0]):
        if not _can_trade(s, clause, subject, other):
            continue
        (start, end, early), (at, to, late) = exchange(s, subject, other)
        owner = s[to] == "'s"
        if early.lower() != late.lower() and not (owner and subject.shape == "pronoun"):
            early, late = SUBJECT_FORMS.get(early, early), OBJECT_FORMS.get(late.lower(), late)
            yield s.edited((start, end, early), (at, to, late), *agreement(s, clause, other))


def _swap_objects(s: Sentence, clause: Clause) -> Iterator[str]:
    """Two objects in an order, as in "run the linter before the tests"."""
    if not (first := phrase_at(s, clause.verb + 1)) or first.shape == "pronoun":
        return
    for second in phrases_in(s):
        link = s.words[first.end : second.start]
        ordered = second.start - first.end in (1, 2, 3) and (
            link[-1] in _ORDERING
            or link[-2:] in (["ahead", "of"], ["front", "of"], ["top", "of"], ["instead", "of"])
        )
        ordered = ordered or (
            link in (["with"], ["for"], ["to"])
            and stem(s[clause.verb]) in ("replace", "prefer", "substitute")
        )
        if (
            ordered
            and first.shape == second.shape
            and first.is_time == second.is_time
            and not s.match("[VXG]", second.end)
        ):
            yield s.edited(*exchange(s, first, extended(s, second, {"of"})))


def swap_entities(s: Sentence) -> Iterator[str]:
    """Exchange the subject and the other party, or else two objects, or else two like details."""
    if clause := main_clause(s):
        subject = clause.subject
        if not subject or subject.shape == "pronoun" or stem(s[clause.verb]) == "prefer":
            yield from _swap_objects(s, clause)
        if subject:
            yield from _swap_subject(s, clause, subject)
    yield from swap_peers(s)
