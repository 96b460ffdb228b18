"""The edit that exchanges who does what to whom."""

from collections.abc import Iterator
from dataclasses import replace

from .attributes import swap_amounts, swap_attributes
from .clauses import Clause, main_clause
from .lexicon import AUXILIARIES, BE, DO, MODALS, listed, paired
from .name_roles import swap_names, swap_years
from .numerals import VALUES
from .phrases import LONGEST, Phrase, differ, exchange, phrase_at, phrase_between, stands_alone
from .scenes import swap_in_scene
from .sentence import Sentence
from .verbs import ANY_FORM, BASE, looks_past

_SYMMETRIC = listed("symmetric_verbs")
_RELATIONS = listed("relations")
_GIVING = listed("giving_verbs")
_DIRECTED = frozenset(paired("directed_verbs"))
_PLACES = listed("directed_places")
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
    if other and other.is_animate != subject.is_animate and other.end < s.end:
        return None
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
    if not other or not differ(subject, other) or s[other.start] in _REFERRING:
        return
    # Someone in front of the camera is being filmed, which is no place to exchange.
    if other.head == "camera" or not (stands_alone(s, other) or s[other.end] == "money"):
        return
    finite = s[subject.start - 1] if s.is_question else s[clause.at]
    agrees = finite.removesuffix("n't") in _AGREEING or (
        not s.is_question and clause.form in ("present", "base")
    )
    # In "called Ann a liar", the label agrees with the object.
    if (agrees or s[other.end] in ("a", "an")) and (subject.plural is None or subject.plural != other.plural):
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
                and differ(first, second)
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
    yield from swap_names(s)
    yield from _swap_parallel_roles(s)
    yield from swap_in_scene(s)
    yield from swap_attributes(s)
    yield from swap_amounts(s)
    yield from swap_years(s)
