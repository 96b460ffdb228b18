"""The edit that moves a date or a setting and keeps the meaning."""

import re
from collections.abc import Iterator

from .clauses import Clause, main_clause, opening_end
from .lexicon import (
    AUXILIARIES,
    BE,
    CLAUSE_WORDS,
    MONTHS,
    PREPOSITIONS,
    TIME_UNITS,
    WEEKDAYS,
    listed,
)
from .phrases import phrase_at
from .sentence import Sentence, is_function_word
from .verbs import looks_past

_OPENS_CLAUSE = frozenset({"said", "says", "before", "after", "since", "until"})
_SETTINGS = frozenset({"during", "after", "before", "in", "on", "at", "near", "inside", "outside"})
_SCENES = listed("scenes")
_ACTIVITIES = listed("activities")
_REACH = 16
_FIGURATIVE = frozenset({"other", "contrary", "whole", "end", "same", "word", "way", "sense", "meantime"})
_YEAR = re.compile(r"(?:1[0-9]|20)[0-9]{2}")


def is_time_phrase(s: Sentence, start: int, end: int) -> bool:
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
        # "Salem, Oregon" and "Ann and Ben" start no new clause.
        if index > clause.at and word in (",", "and") and s.is_capital(index - 1) and s.is_capital(index + 1):
            continue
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
        is_time_phrase(s, 0, start - 1) or (setting and not placed and s[2] not in _FIGURATIVE)
    ) and not dated_twice:
        yield s.edited((0, s.end, f"{rest} {opening}"))


def _date_end(s: Sentence, start: int) -> int | None:
    """Where the whole of a date that starts here ends."""
    for end in range(min(start + 5, s.end), start, -1):
        if s[end - 1] != "," and is_time_phrase(s, start, end):
            return end
    return None


def _is_scene(s: Sentence, start: int) -> bool:
    """Whether the sentence closes with where it all happens, as in "on a sandy beach"."""
    place = phrase_at(s, start + 1) if s[start] in ("in", "on", "at") else None
    return bool(
        place
        and place.end == s.end
        and place.shape == "determined"
        and place.head in _SCENES
        and s[start + 1] in ("a", "an", "the")
    )


def _movable_end(s: Sentence, clause: Clause, cut: int) -> int | None:
    """Where a phrase ends, if it starts here and could as well open the sentence."""
    if end := _date_end(s, cut):
        rest = s.words[end : s.end]
        # At the front, the date would also cover a second event.
        single = not any(
            word in CLAUSE_WORDS
            or word in AUXILIARIES
            or word in _OPENS_CLAUSE
            or looks_past(word)
            or word[0].isdigit()
            or word in ("(", "-", "until")
            for word in rest
        )
        return end if not rest or (single and rest[0] in ("in", "at", "by", "as", "with", "for")) else None
    # Only an activity leaves a whole sentence behind: nobody just "is lying" or "is putting a pan".
    verb = s[clause.at + 1]
    active = s[clause.at] in BE and verb in _ACTIVITIES and PREPOSITIONS.isdisjoint(s.words[clause.at : cut])
    return s.end if active and _is_scene(s, cut) else None


def _move_to_front(s: Sentence, clause: Clause, comma: str) -> Iterator[str]:
    # Without a subject phrase, there is no telling whether the first word keeps its capital.
    if not (clause.subject or is_function_word(s[0])):
        return
    for cut in range(max(clause.at + 1, s.end - _REACH), s.end):
        end = _movable_end(s, clause, cut)
        if not end or s[cut - 1] in PREPOSITIONS | BE | {","} or not _is_one_clause(s, 0, cut, clause):
            continue
        if not any(_YEAR.fullmatch(word) or word in MONTHS for word in s.words[:cut]):
            subject = clause.subject.text if clause.subject else s.inside(0, clause.at)
            rest = f"{s.typed(clause.at, cut)} {s.typed(end, s.end)}".rstrip()
            yield s.edited((0, s.end, f"{s.typed(cut, end)}{comma}{subject} {rest}"))
            return


def _move_bare_date(s: Sentence) -> Iterator[str]:
    """An opening date with no comma after it, as in "In 1990 she left"."""
    start = _date_end(s, 0)
    if not start or s[start] == "," or any(_YEAR.fullmatch(word) for word in s.words[start:]):
        return
    rest = Sentence(s.typed(start, s.end))
    clause = main_clause(rest) if rest.end else None
    if clause and not opening_end(rest) and _is_one_clause(rest, 0, rest.end, clause):
        yield s.edited((0, s.end, f"{rest.text} {s.inside(0, start)}"))


def move_phrase(s: Sentence) -> Iterator[str]:
    """Move an opening phrase to the end, or a date or a setting to the front."""
    if not s.is_question:
        yield from _move_bare_date(s)
    if not (clause := main_clause(s)):
        return
    start = opening_end(s)
    comma = " , " if s[s.end] and not s.touches_previous(s.end) else ", "
    if start == 0:
        yield from _move_to_front(s, clause, comma)
    elif start > 1 and _is_one_clause(s, start, s.end, clause):
        yield from _move_to_end(s, start, comma)
