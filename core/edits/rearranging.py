"""Edits that move words and keep the meaning."""

import re
from collections.abc import Iterator

from .clauses import Clause, main_clause, opening_end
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
from .sentence import Sentence, is_function_word
from .verbs import ANY_FORM, GERUND, PARTICIPLE, looks_past

_FIXED_PAIRS = frozenset(paired("fixed_pairs"))
_QUANTIFIERS = listed("quantifiers")
_ORDERED = frozenset({"respectively", "former", "latter", "then", "order"})
_POSSESSIVES = frozenset({"his", "her", "its", "their", "another", "other"})
_LOOSE_PREPOSITIONS = PREPOSITIONS - {"of", "in", "as", "to", "on", "at"}
_OPENS_CLAUSE = frozenset({"said", "says", "before", "after", "since", "until"})
_SETTINGS = frozenset({"during", "after", "before", "in", "on", "at", "near", "inside", "outside"})
_FIGURATIVE = frozenset({"other", "contrary", "whole", "end", "same", "word", "way", "sense", "meantime"})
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
    separate = {
        "name": even and (s[first.start] == "the") == (s[second.start] == "the"),
        "bare": even and first.end - first.start == 1,
        "determined": True,
    }
    return (first, second) if separate[first.shape] else None


def _is_closed(s: Sentence, first: Phrase, second: Phrase) -> bool:
    """Whether nothing around a pair belongs to just one of the two."""
    previous, following = s[first.start - 1], s[second.end]
    if first.start == 0:
        return following in ("are", "were", "have") or (first.shape == "name" and looks_past(following))
    if first.shape == "name":
        # In "Ministry of Trade and Industry", they are the end of a longer name.
        in_name = first.start > 2 and s.is_capital(first.start - 2)
        return not in_name and (second.end == s.end or following in _LOOSE_PREPOSITIONS)
    # After most prepositions, the second may belong higher up: "a man with a hat and a woman".
    objects = previous in ANY_FORM or previous == "between"
    return objects and second.end == s.end and (first.shape != "bare" or bool(first.plural and second.plural))


def _swap_colours(s: Sentence) -> Iterator[str]:
    # A black and white picture is not white and black.
    if not s.vocabulary.isdisjoint({"photo", "photograph", "picture", "image", "film"}):
        return
    for at in range(s.end - 3):
        if s[at + 1] == "and" and {s[at], s[at + 2]} <= COLOURS and s.is_plain(at) and s.is_content(at + 3):
            shaded = s[at - 1] in COLOURS or s[at - 1] in (",", "light", "dark", "bright", "in")
            if not shaded:
                yield s.edited((at, at + 1, s[at + 2]), (at + 2, at + 3, s[at]))


def swap_conjuncts(s: Sentence) -> Iterator[str]:
    if not s.vocabulary.isdisjoint(_ORDERED):
        return
    for at in range(s.end):
        after_verb = s[at - 1] in ANY_FORM and (at == 1 or s.is_plain(at - 1))
        opens = at == 0 or after_verb or s[at - 1] in PREPOSITIONS
        if opens and (pair := _conjuncts(s, at)) and _is_closed(s, *pair):
            yield exchange(s, *pair)
    yield from _swap_colours(s)


def _is_time_phrase(s: Sentence, start: int, end: int) -> bool:
    words = s.words[start:end]
    if len(words) == 2 and words[0] in ("last", "next"):
        return words[1] in TIME_UNITS - {"time", "second"} or words[1] in WEEKDAYS
    dated = [word in MONTHS or word in WEEKDAYS or bool(_YEAR.fullmatch(word)) for word in words[1:]]
    filler = [word == "," or (word.isdigit() and len(word) < 3) for word in words[1:]]
    if s[start] in ("in", "on") and any(dated):
        return all(map(max, dated, filler))
    return words in (["yesterday"], ["today"], ["tomorrow"])


def _is_one_clause(s: Sentence, start: int, end: int, clause: Clause) -> bool:
    """Whether a phrase put at either end would have just the main verb to attach to."""
    verbs = range(clause.at, clause.at + (3 if clause.form == "auxiliary" else 1))
    for index in range(start, end):
        word = s[index]
        if not word[0].isalnum() or word in CLAUSE_WORDS or word in _OPENS_CLAUSE:
            return False
        verbal = looks_past(word) or word.endswith("ing") or word in AUXILIARIES
        if (
            s.is_plain(index)
            and index not in verbs
            and (verbal or (s[index - 1] == "to" and s.is_content(index)))
        ):
            return False
    return not s.is_negative


def _move_to_end(s: Sentence, start: int, comma: str) -> Iterator[str]:
    opening, rest = s.inside(0, start - 1), s.typed(start, s.end)
    setting = (
        s[0] in _SETTINGS
        and s[1] in ("the", "a", "an")
        and (noun := phrase_at(s, 1))
        and noun.end == start - 1
    )
    # After another place, a moved place would describe that one: "by a wall on a tray".
    placed = s[0] not in ("during", "after", "before") and not PREPOSITIONS.isdisjoint(s.words[start:])
    dated_twice = any(_YEAR.fullmatch(word) for word in s.words[start:])
    if s[0] == "according":
        yield s.edited((0, s.end, rest + comma + opening))
    elif (
        _is_time_phrase(s, 0, start - 1) or (setting and not placed and s[2] not in _FIGURATIVE)
    ) and not dated_twice:
        yield s.edited((0, s.end, f"{rest} {opening}"))


def _move_to_front(s: Sentence, clause: Clause, comma: str) -> Iterator[str]:
    # Without a subject phrase, there is no telling whether the first word keeps its capital.
    if not (clause.subject or is_function_word(s[0])):
        return
    for cut in range(max(clause.at + 1, s.end - 5), s.end):
        if (
            _is_time_phrase(s, cut, s.end)
            and _is_one_clause(s, 0, cut, clause)
            and s[cut - 1] not in PREPOSITIONS | BE
        ):
            subject = clause.subject.text if clause.subject else s.inside(0, clause.at)
            yield s.edited((0, s.end, f"{s.typed(cut, s.end)}{comma}{subject} {s.typed(clause.at, cut)}"))


def move_phrase(s: Sentence) -> Iterator[str]:
    """Move an opening phrase to the end, or a closing date to the front."""
    if not (clause := main_clause(s)):
        return
    start = opening_end(s)
    comma = " , " if s[s.end] and not s.touches_previous(s.end) else ", "
    if start == 0:
        yield from _move_to_front(s, clause, comma)
    elif start > 1 and _is_one_clause(s, start, s.end, clause):
        yield from _move_to_end(s, start, comma)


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
    # A bare singular is often no object or agent: "plays guitar", "paid by card".
    if other.shape == "bare" and not other.plural:
        return
    if (
        subject.is_doubtful_name
        and other.shape != "name"
        and (passive or verb.reversible or other.shape == "bare")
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
