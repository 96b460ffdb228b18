"""Edits that exchange who does what to whom, or where from and where to."""

from collections.abc import Iterator
from dataclasses import replace

from .clauses import Clause, main_clause
from .lexicon import AUXILIARIES, BE, DETERMINERS, DO, MODALS, TIME_UNITS, UNITS, listed, paired
from .numerals import VALUES
from .phrases import LONGEST, Phrase, phrase_at, phrase_between, stands_alone
from .sentence import Sentence
from .verbs import ANY_FORM, BASE, looks_past

_SYMMETRIC = listed("symmetric_verbs")
_RELATIONS = listed("relations")
_GIVING = listed("giving_verbs")
_DIRECTED = frozenset(paired("directed_verbs"))
_PLACES = listed("directed_places")
_SPANS = listed("spans")
_CONVERSIONS = listed("conversions")
_AGREEING = frozenset({"is", "are", "was", "were", "has", "have", "does", "do"})
_POSTURES = frozenset({"sitting", "standing", "lying", "walking", "running", "parked"})
_PLACED = _POSTURES | {"located", "situated", "positioned"}
# What follows these is a label or a prize, and no second party.
_NO_PARTY = frozenset(
    {"won", "wins", "named", "renamed", "titled", "nicknamed", "dubbed", "termed", "considered"}
)
_CAUSING = frozenset(
    {"cause", "prevent", "reduce", "increase", "trigger", "inhibit", "affect", "precede", "follow"}
)
_BETWEEN_VERBS = frozenset({"not", "be", "been", "being", "never", "also"})
_REFERRING = frozenset({"his", "her", "its", "their", "another"})
_NOT_PLACES = _CONVERSIONS | listed("leads_to")
_CHANGING = frozenset({"move", "moved", "change", "changed", "switch", "switched", "reschedule", "went"})


def exchange(s: Sentence, first: Phrase, second: Phrase) -> str:
    return s.edited((first.start, first.end, second.text), (second.start, second.end, first.text))


def _differ(first: Phrase, second: Phrase) -> bool:
    """Whether they are two things, and not one thing named twice."""
    a, b = (set(phrase.text.split()) - DETERMINERS for phrase in (first, second))
    return not (a <= b or b <= a)


def _after_link(s: Sentence, at: int) -> int | None:
    """Where the other party starts in "is behind", "is taller than" or "is the father of"."""
    index = at + (s[at] in _PLACED)
    for length in (3, 2, 1):
        if " ".join(s.words[index : index + length]) in _PLACES:
            return index + length
    if s[at].endswith("er") and s[at + 1] == "than" and s[at] not in ("other", "rather"):
        return at + 2
    if s[at] in ("more", "less") and s[at + 2] == "than":
        return at + 3
    if s[at] in ("a", "an", "the") and s[at + 1] in _RELATIONS and s[at + 2] == "of":
        return at + 3
    return None


def _linked_party(s: Sentence, subject: Phrase, at: int) -> Phrase | None:
    start = _after_link(s, at)
    other = phrase_at(s, start) if start else None
    # A man can be sitting under a bridge, but no bridge is sitting under a man.
    return other if other and (s[at] not in _POSTURES or other.is_actor == subject.is_actor) else None


def _object(s: Sentence, at: int, passive: bool) -> Phrase | None:
    """The object, recipient or agent of the verb here."""
    verb = ANY_FORM.get(s[at])
    if passive:
        return phrase_at(s, at + 2) if s[at + 1] == "by" else None
    if verb and (verb.base, s[at + 1]) in _DIRECTED:
        return phrase_at(s, at + 2)
    other = phrase_at(s, at + 1)
    if verb and verb.base in _GIVING:
        if other and not other.is_actor and s[other.end] == "to":
            return phrase_at(s, other.end + 1)
        return other or _recipient(s, at + 1)
    return other if not verb or verb.has_passive or verb.base == "like" else None


def _are_common_nouns(subject: Phrase, other: Phrase) -> bool:
    """As in "Friction causes sparks", where the capital only opens the sentence."""
    return subject.is_doubtful_name and other.shape == "bare" and not other.is_animate


def _counterpart(s: Sentence, subject: Phrase, at: int) -> Phrase | None:
    """The party that stands in a one-way relation to the subject, given where the verbs start."""
    first = at
    while at < first + 4 and (s[at] in AUXILIARIES or s[at] in _BETWEEN_VERBS):
        at += 1
    linked = s[at - 1] in BE or s[at - 1] in ("be", "been", "being") or (first == at and s[0] in BE)
    if linked and _after_link(s, at):
        return _linked_party(s, subject, at)
    word, verb = s[at], ANY_FORM.get(s[at])
    if word in _SYMMETRIC or word in _NO_PARTY or not s.is_plain(at):
        return None
    passive = linked and not word.endswith("ing")
    other = _object(s, at, passive) if verb or looks_past(word) or at == first else None
    if not other or other.is_time:
        return None
    if _are_common_nouns(subject, other):
        return other if verb and verb.base in _CAUSING else None
    if subject.is_doubtful_name and other.shape != "name" and (passive or not other.is_animate):
        return None
    if subject.is_actor != other.is_actor:
        return None
    # In "ann hired bob", the names were typed without their capitals.
    terse = s.end == 3 and s.text.islower() and bool(verb)
    return other if subject.is_actor or terse or (verb and verb.reversible) else None


def _recipient(s: Sentence, start: int) -> Phrase | None:
    """The first object in "owes Bob 5 dollars" or "owes Bob money"."""
    for end in range(start + 1, start + LONGEST):
        if s[end][:1].isdigit() or s[end] in VALUES or s[end] in ("$", "€", "£", "money"):
            return phrase_between(s, start, end)
    return None


def _question_clause(s: Sentence) -> Clause | None:
    """The subject of "Did Ann hire Bob?" or "Is gold heavier than lead?", and where the rest starts."""
    start = 2 if s[0] in ("why", "when", "where", "how") else 1
    if s[start - 1] not in AUXILIARIES:
        return None
    for at in range(start + 1, start + LONGEST + 1):
        predicate = (
            _after_link(s, at) if s[start - 1] in BE else s[start - 1] in DO | MODALS and s[at] in BASE
        )
        if predicate and (subject := phrase_between(s, start, at)) and _counterpart(s, subject, at):
            return Clause(subject, at, "base")
    return None


def _swap_around_verb(s: Sentence) -> Iterator[str]:
    clause = _question_clause(s) if s.is_question else main_clause(s)
    if not clause or not (subject := clause.subject) or subject.is_time:
        return
    other = _counterpart(s, subject, clause.at)
    if not other or not _differ(subject, other) or s[other.start] in _REFERRING:
        return
    if not (stands_alone(s, other) or s[other.end] == "money"):
        return
    finite = s[subject.start - 1] if s.is_question else s[clause.at]
    agrees = finite.removesuffix("n't") in _AGREEING or (
        not s.is_question and clause.form in ("present", "base")
    )
    if agrees and (subject.plural is None or subject.plural != other.plural):
        return
    if other.shape == "bare" and not other.plural and subject.shape == "determined":
        return
    if _are_common_nouns(subject, other):
        subject = replace(subject, text=subject.text.lower())
    yield exchange(s, subject, other)


def _swap_parallel_roles(s: Sentence) -> Iterator[str]:
    """As in "written by Ann and directed by Bob", or "born in Oslo and died in Rome"."""
    for at in range(1, s.end):
        if s[at] not in ("by", "in") or not (looks_past(s[at - 1]) or s[at - 1] == "born"):
            continue
        first = phrase_at(s, at + 1)
        if not first or first.shape != "name" or first.is_time:
            continue
        verb = first.end + (s[first.end] == ",")
        if s[verb] != "and":
            continue
        verb += 1 + (s[verb + 1] in BE)
        if looks_past(s[verb]) and s[verb] != s[at - 1] and s[verb + 1] == s[at]:
            second = phrase_at(s, verb + 2)
            if (
                second
                and second.shape == "name"
                and not second.is_time
                and stands_alone(s, second)
                and _differ(first, second)
            ):
                yield exchange(s, first, second)


def _swap_possessor(s: Sentence) -> Iterator[str]:
    """As in "Ann is Bob's manager"."""
    if s.end == 4 and s[1] in ("is", "was") and s[2].endswith("'s") and s[3] in _RELATIONS:
        owner, ending = s.typed(2)[:-2], s.typed(2)[-2:]
        if owner.istitle() and s.is_content(0):
            yield s.edited((0, 1, owner), (2, 3, s.typed(0) + ending))


def swap_entities(s: Sentence) -> Iterator[str]:
    yield from _swap_around_verb(s)
    yield from _swap_possessor(s)
    yield from _swap_parallel_roles(s)


def _are_endpoints(s: Sentence, first: Phrase, second: Phrase) -> bool:
    if not _differ(first, second) or not stands_alone(s, second) or s[second.end] in ("to", "from"):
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
    if not s.vocabulary.isdisjoint(_SPANS):
        return
    for at in range(s.end):
        if s[at] not in ("from", "to") or not (first := phrase_at(s, at + 1)):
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
    yield from _reverse_values(s)
    yield from _reverse_units(s)
    yield from _reverse_bare_route(s)
