"""Swaps of two names, or two years, that are of one kind and play different roles."""

import re
from collections import Counter
from collections.abc import Iterator

from .lexicon import AUXILIARIES, BE, MONTHS, PREPOSITIONS, UNITS, listed
from .names import Name, exchange_names, names_in
from .phrases import name_end
from .sentence import Sentence, is_function_word
from .verbs import ANY_FORM, PRESENT, looks_past

_MUTUAL = listed("mutual", "symmetric_verbs")
_RELATIONS = listed("relations", "compass")
_SEXES = [
    (listed("male_names") | {"mr", "sir"}, listed("male_words")),
    (listed("female_names") | {"mrs", "ms"}, listed("female_words")),
]
_EQUATING = BE | {"born", "became", "becomes", "been", "be", "and", ",", ":", ";"}
_ALIASING = listed("mutual")
_PAIRING = listed("pairing")
_SEQUENCED = frozenset(
    {"born", "died", "death", "later", "earlier", "then", "again", "before", "after", "finally", "first"}
)
_YEAR = re.compile(r"(?:1[0-9]|20)[0-9]{2}")
_LONGEST_GAP = 22
_NEIGHBOURS = 3


def _is_verb(s: Sentence, index: int) -> bool:
    word = s[index]
    return s.is_plain(index) and (
        word in AUXILIARIES or word in PRESENT or looks_past(word) or word == "born"
    )


def _role(s: Sentence, name: Name) -> tuple[str, ...]:
    """The words that introduce a name: "born in", "son of", "hired"."""
    previous, cue = s[name.start - 1], name.start - 2
    if previous not in PREPOSITIONS:
        return (previous,)
    # In "opened on 4 May 1920 in Graz", the verb gives the role, and not the date.
    while cue > name.start - 8 and (
        s[cue].isdigit() or s[cue] in MONTHS or (cue < name.start - 2 and s[cue] in ("on", "in", ","))
    ):
        cue -= 1
    return s[cue], previous


def _is_mutual(s: Sentence, gap: list[str], role: tuple[str, ...]) -> bool:
    # "Played by" casts a part, and "won against" has a loser, though "played against" is mutual.
    if role == ("played", "by"):
        gap = gap[:-2]
    elif role[-1] == "against" and not {"won", "lost"}.isdisjoint(gap):
        gap = gap[:-1]
    # Where two people met or played is no party to it.
    if role[-1] == "in":
        return role[0] in _PAIRING or not _ALIASING.isdisjoint(gap)
    # Far from a name that has a preposition of its own, "with" and its like govern something else.
    near = gap[-5:] if role[-1] in PREPOSITIONS else gap
    return not (_MUTUAL.isdisjoint(gap) and _PAIRING.isdisjoint(near))


def _in_different_roles(s: Sentence, first: Name, second: Name, link: int) -> bool:
    """The words from `link` on tie the second name to the name before it."""
    gap = range(first.end, second.start)
    words = {s[index] for index in gap}
    role = _role(s, second)
    if _is_mutual(s, s.words[link : second.start], role) or words & {".", ";"}:
        return False
    if s[first.start - 1] in ("with", "between", "as") or role == _role(s, first):
        return False
    if role[-1] == "from" and (words & UNITS or words & {"mile", "far", "away"}):
        return False
    if role[-1] == "to" and ("from" in words or s[first.start - 1] == "from"):
        return False
    if role[-1] in _EQUATING:
        # The subject of a second clause, as in "After Ann left, Ben stayed".
        clauses = role[-1] in (",", "and") and _is_verb(s, second.end) and _is_verb(s, first.end)
        return (
            clauses
            and link == first.end
            and s[first.end] != s[second.end]
            and not s.is_capital(second.start - 2)
        )
    if "and" in words and role[0] in ("and", "also", ","):
        return False
    related = role[-1] == "of" and role[0] in _RELATIONS and "and" not in words
    # As in "a mill in Graz and a shop in Linz".
    parallel = (
        len(role) == 2
        and words & {"and", "but"}
        and all(
            s[name.start - 1] == role[1]
            and s.is_content(name.start - 2)
            and s.is_plain(name.start - 2)
            and not s[name.start - 2].endswith("ly")
            for name in (first, second)
        )
    )
    return related or bool(parallel) or any(_is_verb(s, index) for index in gap)


def _keeps_gender(s: Sentence, first: Name, second: Name) -> bool:
    """Whether the pronouns and kin words still fit: "Ann phoned his son" reads as a mistake."""
    sexes = {
        index for index, (given, _) in enumerate(_SEXES) for name in (first, second) if name.words[0] in given
    }
    used = {index for index, (_, words) in enumerate(_SEXES) if not s.vocabulary.isdisjoint(words)}
    return not (sexes and used) or (len(sexes) == 1 and sexes <= used)


def _is_whole(s: Sentence, name: Name) -> bool:
    """Whether no unknown region follows a place, to be left behind with the wrong town."""
    if name.kind == "person":
        return True
    before = s[name.start - 1] == "," and s.is_capital(name.start - 2)
    after = s[name.end] == "," and s.is_capital(name.end + 1)
    if after and 0 < name.start < 5 and (looks_past(s[0]) or s[0] in ("born", "after")):
        # The subject follows an opening phrase: "Born in Graz, Moss moved".
        after = not _is_verb(s, name_end(s, name.end + 1))
    # A comma that closes "Salem, Oregon," would be left to split a subject from its verb.
    closing = (
        "," in name.words
        and s[name.end] == ","
        and (s[name.end + 1] in AUXILIARIES or s[name.end + 1] in ANY_FORM)
    )
    return not (before or after or closing or (name.start == 0 and s[name.end] == ","))


def _are_alike(first: Name, second: Name) -> bool:
    return first.kind == second.kind or {first.kind, second.kind} == {"person", "party"}


def swap_names(s: Sentence) -> Iterator[str]:
    names = names_in(s)
    counts = Counter(s.words)
    # A name that comes up again may be in both roles.
    free = [
        bool(name.kind)
        and _is_whole(s, name)
        and any(counts[word] == 1 for word in name.words if word != "the")
        for name in names
    ]
    for distance in range(1, _NEIGHBOURS + 1):
        for index, (first, second) in enumerate(zip(names, names[distance:], strict=False)):
            if not (free[index] and free[index + distance] and _are_alike(first, second)):
                continue
            if second.start - first.end > _LONGEST_GAP or not first.differs_from(second):
                continue
            fits = first.kind not in ("person", "party") or _keeps_gender(s, first, second)
            # In "banned in Peru and Chile, and banned in Cuba", Chile and Cuba have one role.
            cue = _role(s, second)[0]
            repeated = counts[cue] > 1 and s[first.start - 1] in ("and", ",") and not is_function_word(cue)
            if (
                fits
                and not repeated
                and _in_different_roles(s, first, second, names[index + distance - 1].end)
            ):
                yield exchange_names(s, first, second)


def swap_years(s: Sentence) -> Iterator[str]:
    """The years of two different events, unless the words fix which came first."""
    if not s.vocabulary.isdisjoint(_SEQUENCED):
        return
    years = [
        at
        for at in range(s.end)
        if _YEAR.fullmatch(s[at])
        and s[at - 1] == "in"
        and not (s.is_content(at + 1) or s[at + 1] in ("-", "–", "/"))
    ]
    if len(years) != 2 or sum(bool(_YEAR.fullmatch(word)) for word in s.words) != 2:
        return
    first, second = years
    earlier, later = (
        {s[index] for index in span if _is_verb(s, index)} - AUXILIARIES
        for span in (range(first), range(first, second))
    )
    if s[first] != s[second] and earlier and later and earlier.isdisjoint(later):
        yield s.edited((first, first + 1, s[second]), (second, second + 1, s[first]))
