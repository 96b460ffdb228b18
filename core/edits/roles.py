"""Edits that exchange who does what to whom, or where from and where to."""

from collections.abc import Iterator

from .clauses import Clause, main_clause
from .lexicon import AUXILIARIES, BE, DETERMINERS, DO, MODALS, UNITS, listed, paired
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
_POSTURES = frozenset({"sitting", "standing", "lying", "walking", "running", "parked", "located", "situated"})
_NAMING = frozenset({"named", "called", "renamed", "titled", "nicknamed", "dubbed", "termed", "considered"})
_NO_GENDER_CLASH = frozenset({"his", "her", "himself", "herself"})


def exchange(s: Sentence, first: Phrase, second: Phrase) -> str:
    return s.edited((first.start, first.end, second.text), (second.start, second.end, first.text))


def _differ(first: Phrase, second: Phrase) -> bool:
    """Whether they are two things, and not one thing named twice."""
    a, b = ({*phrase.text.lower().split()} - DETERMINERS for phrase in (first, second))
    return not (a <= b or b <= a)


def _after_link(s: Sentence, at: int) -> int | None:
    """Where the other party starts in "is behind", "is taller than" or "is the father of"."""
    index = at + (s[at] in _POSTURES)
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


def _counterpart(s: Sentence, subject: Phrase, at: int) -> Phrase | None:
    """The party that stands in a one-way relation to the subject, given where the verbs start."""
    first = at
    while at < first + 4 and (
        s[at] in AUXILIARIES or s[at] in ("not", "be", "been", "being", "never", "also")
    ):
        at += 1
    linked = s[at - 1] in BE or s[at - 1] in ("be", "been", "being")
    if (linked or (first == at and s[0] in BE)) and (start := _after_link(s, at)):
        return phrase_at(s, start)
    word, verb = s[at], ANY_FORM.get(s[at])
    if (
        word in _SYMMETRIC
        or word in _NAMING - {"called"}
        or not s.is_plain(at)
        or not (verb or looks_past(word))
    ):
        return None
    passive = linked and not word.endswith("ing")
    if passive and s[at + 1] != "by":
        return None
    directed = bool(verb and (verb.base, s[at + 1]) in _DIRECTED)
    other = phrase_at(s, at + 1 + (passive or directed))
    if verb and verb.base in _GIVING and other and not other.is_actor and s[other.end] == "to":
        other = phrase_at(s, other.end + 1)
    elif verb and verb.base in _GIVING and not other:
        other = _recipient(s, at + 1)
    elif verb and not (verb.has_passive or directed or verb.base in _GIVING or verb.base == "like"):
        return None
    if not other or other.is_time:
        return None
    if other.shape == "bare" and subject.shape == "name" and subject.end == 1 and not other.is_animate:
        return other if verb and verb.reversible and s[at] == verb.present else None
    plausible = (subject.is_actor and other.is_actor) or (
        verb and verb.reversible and subject.is_actor == other.is_actor
    )
    return other if plausible else None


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
    if (
        not other
        or not _differ(subject, other)
        or other.text.split()[0] in ("his", "her", "its", "their", "another")
    ):
        return
    if not (stands_alone(s, other) or s[other.end] == "money"):
        return
    finite = s[subject.start - 1] if s.is_question else s[clause.at]
    agrees = finite in _AGREEING or (not s.is_question and clause.form in ("present", "base"))
    if agrees and (subject.plural is None or subject.plural != other.plural):
        return
    if other.shape == "bare" and not other.plural and subject.shape == "determined":
        return
    if other.shape == "bare" and subject.shape == "name" and subject.end == 1 and not other.is_animate:
        # "Stress causes insomnia": the capital only opened the sentence.
        yield s.edited(
            (0, 1, other.text),
            (other.start, other.end, s.inside(0, 1) if s.typed(0).istitle() else s.typed(0)),
        )
    else:
        yield exchange(s, subject, other)


def _swap_parallel_roles(s: Sentence) -> Iterator[str]:
    """ "Written by Ann and directed by Bob", "born in Oslo and died in Rome"."""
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


def swap_entities(s: Sentence) -> Iterator[str]:
    yield from _swap_around_verb(s)
    yield from _swap_parallel_roles(s)


def _are_endpoints(s: Sentence, first: Phrase, second: Phrase) -> bool:
    if not _differ(first, second) or not stands_alone(s, second) or s[second.end] in ("to", "from"):
        return False
    if first.is_time or second.is_time:
        # "Open from May to July" is a span, and reversed it is hardly a sentence that anyone would write.
        return (
            first.is_time
            and second.is_time
            and not s.vocabulary.isdisjoint({"move", "moved", "change", "changed"})
        )
    if "bare" in (first.shape, second.shape):
        # In "from work to buy a car", what follows "to" is a verb.
        opens_clause = s[second.end] in DETERMINERS or s[second.end] in ("it", "them", "him", "me", "us")
        return first.shape == second.shape and s[second.start] not in BASE and not opens_clause
    return True


def reverse_direction(s: Sentence) -> Iterator[str]:
    partners = {"from": ("to", "into"), "to": ("from",)}
    spans = not s.vocabulary.isdisjoint(_SPANS)
    for at in range(s.end):
        if (
            s[at] in partners
            and not spans
            and (first := phrase_at(s, at + 1))
            and s[first.end] in partners[s[at]]
        ):
            second = phrase_at(s, first.end + 1)
            moves = s[at] == "from" or (second and first.shape == second.shape == "name")
            if second and moves and _are_endpoints(s, first, second):
                yield exchange(s, first, second)
        if s[at] in UNITS and s[at + 1] in ("to", "into", "in") and s[at + 2] in UNITS - {s[at]}:
            if (
                (s[at - 1] not in ("1", "one", "a")
                and not s.is_content(at + 3)
                and not s.is_content(at - 1))
                or s[at - 1] in _CONVERSIONS
            ):
                yield s.edited(
                    (at, at + 1, s.typed(at + 2)),
                    (at + 2, at + 3, s.typed(at) if s.typed(at).isupper() else s.inside(at, at + 1)),
                )
        elif s[at] in _CONVERSIONS and (first := phrase_at(s, at + 1)) and s[first.end] in ("to", "into"):
            second = phrase_at(s, first.end + 1)
            if second and first.shape == second.shape != "determined" and _are_endpoints(s, first, second):
                yield exchange(s, first, second)
