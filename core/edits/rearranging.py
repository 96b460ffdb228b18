"""Edits that move words and keep the meaning."""

import re
from collections.abc import Iterator

from .clauses import main_clause, opening_end
from .lexicon import (
    AUXILIARIES,
    BE,
    CLAUSE_WORDS,
    COLOURS,
    MONTHS,
    PREPOSITIONS,
    PRONOUNS,
    TIME_UNITS,
    WEEKDAYS,
    listed,
    paired,
)
from .phrases import Phrase, phrase_at
from .roles import exchange
from .sentence import Sentence, capitalised, is_function_word
from .verbs import ANY_FORM, GERUND, PARTICIPLE, looks_past

_FIXED_PAIRS = frozenset(paired("fixed_pairs"))
_QUANTIFIERS = listed("quantifiers")
_ORDERED = frozenset({"respectively", "former", "latter", "then", "order"})
_POSSESSIVES = frozenset({"his", "her", "its", "their", "another", "other"})
_YEAR = re.compile(r"(?:1[0-9]|20)[0-9]{2}")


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
    if first.shape == "name":
        return (
            (first, second) if (even and s[first.start] == "the") or (even and s[second.start] != "the") else None
        )
    return (first, second) if first.shape == "determined" or (even and first.end - first.start == 1) else None


def swap_conjuncts(s: Sentence) -> Iterator[str]:
    if not s.vocabulary.isdisjoint(_ORDERED):
        return
    for at in range(s.end):
        previous = s[at - 1]
        if s[at + 1] == "and" and s[at] != s[at + 2] and {s[at], s[at + 2]} <= COLOURS and previous != ",":
            monochrome = not s.vocabulary.isdisjoint({"photo", "photograph", "picture", "image", "film"})
            if (
                s.is_plain(at)
                and not monochrome
                and previous not in COLOURS | {"light", "dark", "bright", "in"}
                and s.is_content(at + 3)
            ):
                yield s.edited((at, at + 1, s[at + 2]), (at + 2, at + 3, s[at]))
        governed = previous in PREPOSITIONS or (previous in ANY_FORM and s.is_plain(at - 1))
        if not (at == 0 or governed) or not (pair := _conjuncts(s, at)):
            continue
        first, second = pair
        following = s[second.end]
        if at == 0:
            certain = following in ("are", "were", "have") or (
                first.shape == "name" and looks_past(following)
            )
        elif first.shape == "name":
            # After "of", they may be the end of a longer name.
            closed = second.end == s.end or following in PREPOSITIONS - {"of", "in", "as", "to", "on", "at"}
            certain = closed and not (at > 2 and s.is_capital(at - 2))
        else:
            # After another preposition, the second may belong higher up: "a man with a hat and a woman".
            certain = (
                second.end == s.end
                and (previous in ANY_FORM or previous == "between")
                and (first.shape != "bare" or bool(first.plural and second.plural))
            )
        if certain:
            yield exchange(s, first, second)


def _is_time_phrase(s: Sentence, start: int, end: int) -> bool:
    words = s.words[start:end]
    if len(words) == 2 and words[0] in ("last", "next"):
        return words[1] in TIME_UNITS - {"time", "second"} or words[1] in WEEKDAYS
    dated = [word in MONTHS or word in WEEKDAYS or bool(_YEAR.fullmatch(word)) for word in words[1:]]
    filler = [word == "," or (word.isdigit() and len(word) < 3) for word in words[1:]]
    if s[start] in ("in", "on") and any(dated):
        return all(map(max, dated, filler))
    return words in (["yesterday"], ["today"], ["tomorrow"])


def _is_one_clause(s: Sentence, start: int, end: int) -> bool:
    """Whether a phrase put at either end would have just one verb to attach to."""
    words = s.words[start:end]
    verbs = sum(
        s.is_plain(index) and (looks_past(s[index]) or s[index].endswith("ing"))
        for index in range(start, end)
    )
    infinitive = any(
        s[index] == "to" and s.is_content(index + 1) and s.is_plain(index + 1) for index in range(start, end)
    )
    plain = all(
        word[0].isalnum()
        and word not in CLAUSE_WORDS
        and word not in ("said", "says", "before", "after", "since", "until")
        for word in words
    )
    return plain and verbs <= 1 and not infinitive and not s.is_negative


def move_phrase(s: Sentence) -> Iterator[str]:
    """Move an opening phrase to the end, or a closing date to the front."""
    if not (clause := main_clause(s)):
        return
    start = opening_end(s)
    comma = " , " if s[s.end] and not s.touches_previous(s.end) else ", "
    if start > 1 and _is_one_clause(s, start, s.end):
        opening, rest = s.inside(0, start - 1), s.typed(start, s.end)
        if s[0] == "according":
            yield s.edited((0, s.end, rest + comma + opening))
        elif _is_time_phrase(s, 0, start - 1) or (s[0] in ("during", "after", "before") and s[1] == "the"):
            if not any(_YEAR.fullmatch(word) for word in s.words[start:]):
                yield s.edited((0, s.end, f"{rest} {opening}"))
    elif start == 0 and (is_function_word(s[0]) or clause.subject):
        for cut in range(max(clause.at + 1, s.end - 5), s.end):
            if (
                _is_time_phrase(s, cut, s.end)
                and _is_one_clause(s, 0, cut)
                and s[cut - 1] not in PREPOSITIONS | BE
            ):
                subject = (
                    clause.subject.text + " " + s.typed(clause.at, cut)
                    if clause.subject
                    else s.inside(0, cut)
                )
                yield s.edited((0, s.end, capitalised(s.typed(cut, s.end)) + comma + subject))


def _be(phrase: Phrase, past: bool) -> str:
    return (("is", "are"), ("was", "were"))[past][bool(phrase.plural)]


def change_voice(s: Sentence) -> Iterator[str]:
    """Active to passive or back, where the clause is just a subject, a verb, an object and perhaps a date."""
    clause = main_clause(s)
    if not clause or not (subject := clause.subject) or subject.is_time or s.is_negative:
        return
    if not s.vocabulary.isdisjoint(_QUANTIFIERS - {"some"}) or not s.vocabulary.isdisjoint(
        _POSSESSIVES | PRONOUNS
    ):
        return
    at, past = clause.at, clause.form == "past" or s[clause.at] in ("was", "were")
    ongoing = s[at + 1] == "being"
    passive = s[at] in BE and s[at + 2 + ongoing] == "by"
    if passive:
        verb, start = PARTICIPLE.get(s[at + 1 + ongoing]), at + 3 + ongoing
    elif s[at] in BE:
        verb, start, ongoing = GERUND.get(s[at + 1]), at + 2, True
    else:
        verb, start = (clause.verb if s[at] not in AUXILIARIES else None), at + 1
    other = phrase_at(s, start)
    if not verb or not verb.has_passive or not other or other.is_time or other.plural is None:
        return
    if other.end < s.end and not _is_time_phrase(s, other.end, s.end):
        return
    # A bare singular is often no object ("paid by card", "plays guitar"), nor a capital before one a name.
    if (
        (other.shape == "bare"
        and not other.plural)
        or (other.shape == "bare" and subject.shape == "name" and subject.end == 1)
    ):
        return
    if not passive:
        middle = f"{_be(other, past)} {'being ' * ongoing}{verb.participle} by"
    elif not other.is_actor:
        return
    elif ongoing:
        middle = f"{_be(other, past)} {verb.gerund}"
    else:
        middle = verb.past if past else verb.base if other.plural else verb.present
    yield s.edited((subject.start, other.end, f"{other.text} {middle} {subject.text}"))
