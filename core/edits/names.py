"""The proper names of a sentence that can move as a whole, and whether each is a person or a place."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from .lexicon import AUXILIARIES, BE, DETERMINERS, MONTHS, PREPOSITIONS, WEEKDAYS, listed
from .numerals import VALUES
from .phrases import LONGEST, is_common_noun, name_end
from .sentence import Sentence, is_function_word
from .verbs import ANY_FORM, GERUND, PRESENT, looks_past

_GIVEN = listed("male_names", "female_names")
_HONORIFICS = listed("honorifics")
_OFFICES = listed("offices")
_KIN = listed("kin")
_AUTHORED = listed("authored")
_PERSONAL = listed("personal_verbs")
_RANKS = {place: rank for rank in ("cities", "regions", "countries", "continents") for place in listed(rank)}
_SETTLEMENTS = listed("settlements")
_COMPASS = listed("compass")
_LOCATING = listed("locating")
_HEADS = listed("name_heads")
_INSTITUTIONS = listed("institutions") | _HEADS
_NOT_PARTIES = _OFFICES | _SETTLEMENTS | _COMPASS | listed("languages", "landmarks")
_BEFORE_WORKS = listed("before_works")
_DEEDS = listed("deeds")
_REGIONAL = frozenset(f"{point}ern" for point in _COMPASS) | {"central"}
_BODIES = listed("bodies")
_NO_NAMES = MONTHS | WEEKDAYS | listed("languages")
_QUOTES = frozenset('"`“”')
_OPEN_ON_LEFT = frozenset({"", ",", ".", ";", ":"})
_OPEN_ON_RIGHT = _OPEN_ON_LEFT | {"?", "!"}


@dataclass(frozen=True)
class Name:
    start: int
    end: int
    words: tuple[str, ...]
    kind: str
    """One of person, party, firm, body and place, a closing noun such as river, or empty if unknown."""

    def differs_from(self, other: "Name") -> bool:
        """Whether they are two things, unlike "Ada Moss" and "Moss"."""
        a, b = set(self.words), set(other.words)
        return not (a <= b or b <= a)


def rank(words: tuple[str, ...]) -> str:
    """Which list of well-known places has this name, or ""."""
    return _RANKS.get(" ".join(words), "")


def exchange_names(s: Sentence, first: Name, second: Name) -> str:
    a, b = (
        s.inside(name.start, name.end)
        if name.words[0] in _REGIONAL | {"the"} and s.is_plain(name.start)
        else s.typed(name.start, name.end)
        for name in (first, second)
    )
    return s.edited((first.start, first.end, b), (second.start, second.end, a))


def _runs(s: Sentence) -> Iterator[tuple[int, int]]:
    """Runs of capitalised words. Those in quotes or brackets may be titles or aliases, and are left out."""
    at, quoted, bracketed = 0, False, False
    while at < s.end:
        end = name_end(s, at)
        if end > at and not (quoted or bracketed) and end - at <= LONGEST:
            yield at, end
        doubled = s[at] in ("`", "'") and s[at + 1] == s[at]
        if doubled or s[at] in _QUOTES:
            quoted = not quoted
        bracketed = s[at] == "(" or (bracketed and s[at] != ")")
        at = max(end, at + 1 + doubled)


def _is_person(s: Sentence, start: int, end: int) -> bool:
    words, previous = s.words[start:end], s[start - 1]
    if words[0] in _GIVEN or (len(words) > 1 and words[0] in _HONORIFICS):
        # Towns are named after people.
        cue = s[start - 2]
        located = previous in ("of", "to") and (cue in _SETTLEMENTS or cue in _LOCATING)
        return not located and previous not in ("in", "at", "near")
    if s.typed(end - 1).isupper() or words[0] in _OFFICES or len(words) > 3 + 2 * ("." in words):
        return False
    if (previous == "of" and s[start - 2] in _KIN) or (previous == "by" and s[start - 2] in _AUTHORED):
        return True
    if (
        previous in _KIN
        or previous in _OFFICES
        or any(len(word) == 1 and stop == "." for word, stop in pairwise(words[:-1]))
    ):
        return True
    verb = end + (s[end] in BE or s[end] == ",")
    related = s[verb] in ("a", "the") and not _KIN.isdisjoint(s.words[verb + 1 : verb + 3])
    referred = start == 0 and looks_past(s[verb]) and not s.vocabulary.isdisjoint({"he", "she", "his", "her"})
    return previous not in PREPOSITIONS and (s[verb] in _PERSONAL or related or referred)


def _is_place(s: Sentence, start: int, end: int) -> bool:
    previous, cue = s[start - 1], s[start - 2]
    if s.typed(end - 1).isupper() or (cue, previous) == ("born", "to"):
        return False
    # The date in "born on 4 May 1920 in Graz" hides the verb.
    if (
        previous in ("in", "at")
        and cue.isdigit()
        and not _LOCATING.isdisjoint(s.words[max(start - 8, 0) : start])
    ):
        return True
    if previous == "of":
        return cue in _SETTLEMENTS or cue in _COMPASS
    if previous in ("in", "at", "to", "from", "near"):
        regional = s[end] == "," and any(rank(tuple(s.words[end + 1 : end + n])) for n in (2, 3))
        return cue in _LOCATING or (previous == "in" and (regional or cue in _SETTLEMENTS))
    if start == 0 and s[end] in BE and s[end + 1] in ("located", "situated"):
        return True
    described = s[end] in BE and s[end + 1] in ("a", "an", "the")
    return start == 0 and described and not _SETTLEMENTS.isdisjoint(s.words[end + 2 : end + 4])


def _likely_kind(s: Sentence, start: int, end: int) -> str:
    """What the position alone says. A "party" acts or is acted on: a person or a firm."""
    words, previous = s.words[start:end], s[start - 1]
    plural = words[-1].endswith(("ans", "ists", "ics", "ers", "ese")) and len(words) == 1
    plain = all(
        s.typed(index).istitle() or s[index][:2] == "mc" or not s.is_capital(index)
        for index in range(start, end)
    )
    if plural or not plain or len(words) > 3 or len(words[-1]) < 3 or not _NOT_PARTIES.isdisjoint(words):
        return ""
    if previous in ("in", "near"):
        return "place" if len(words) < 3 and s[start - 2] not in _BEFORE_WORKS else ""
    if previous in ("by", "against") or (
        previous not in PREPOSITIONS and looks_past(previous) and previous not in _LOCATING
    ):
        return "party"
    verb = s[end + (s[end] == "," and s[end + 1] == "who") * 2]
    acts = (
        looks_past(verb)
        or verb in PRESENT
        or (verb in ("was", "had", "has") and looks_past(s[end + 1]) and s[end + 1] not in _LOCATING)
    )
    # A lone opening word may be any noun, so it needs a verb that only people and firms do.
    sure = start > 0 or len(words) > 1 or verb in _DEEDS
    return "party" if acts and sure and previous not in PREPOSITIONS - {"after", "before"} else ""


def _kind(s: Sentence, start: int, end: int) -> str:
    words = tuple(s.words[start:end])
    if rank(words):
        return "place"
    if words[-1] in _HEADS and len(words) > 1 + (words[0] == "the"):
        return words[-1]
    if words[:2] == ("the", "river") and len(words) > 2:
        return "river"
    if not _BODIES.isdisjoint(words[-1:]) and len(words) > 1 + (words[0] == "the"):
        return "body" if words[0] == "the" else "firm"
    if words[0] == "the" or not _INSTITUTIONS.isdisjoint(words):
        return ""
    if _is_person(s, start, end):
        return "person"
    return "place" if _is_place(s, start, end) else _likely_kind(s, start, end)


def _has_free_start(s: Sentence, start: int, kind: str) -> bool:
    previous = s[start - 1]
    # In "five wrecked Comets", the participle is an adjective.
    if looks_past(previous) and (s[start - 2] in DETERMINERS - {"that"} or s[start - 2] in VALUES):
        return False
    if previous == "." and len(s[start - 2]) <= 3:
        return False
    if previous in DETERMINERS - {"that"} or (previous == "of" and start > 2 and s.is_capital(start - 2)):
        return False
    if previous in _OFFICES or previous in _KIN:
        return kind == "person"
    if previous in _SETTLEMENTS:
        return kind == "place" and s.is_plain(start - 1)
    verbal = previous in ANY_FORM or looks_past(previous)
    # A capital on the word before makes it part of a title, as in "Lost In Paris".
    return previous in _OPEN_ON_LEFT or (
        (verbal or is_function_word(previous)) and (start == 1 or s.is_plain(start - 1))
    )


def _has_free_end(s: Sentence, end: int, kind: str) -> bool:
    following = s[end]
    if following in _OPEN_ON_RIGHT:
        return True
    if following == "(":
        # Dates may stay behind, but an alias may not.
        return kind == "person" and (s[end + 1].isdigit() or s[end + 1] in MONTHS)
    if following in ("of", "the", "do", "i") or s[end - 1].endswith("'s") or not s.is_plain(end):
        return kind in ("person", "party") and following.isdigit() and s[end + 1] == "-"
    verbal = looks_past(following) or following in GERUND or following in AUXILIARIES
    return (
        verbal
        or is_function_word(following)
        or (kind in ("person", "party") and (following in PRESENT or following == "'s"))
    )


def _trimmed(s: Sentence, start: int, end: int) -> tuple[int, int]:
    """With its article, and without an office that comes before a given name."""
    for index in range(start + 1, end - 1):
        if s[index - 1] in _OFFICES and (s[index] in _GIVEN or index == end - 2) and s[index] not in _OFFICES:
            return index, end
    return start - (s[start - 1] == "the"), end


def names_in(s: Sentence) -> list[Name]:
    """In order. A town and its region, as in "Salem, Oregon", are one name."""
    names: list[Name] = []
    runs = dict(_runs(s))
    done = 0
    for first, end in runs.items():
        common = first == 0 and (
            is_common_noun(s[0]) or s[0] in ANY_FORM or s[0] == "born" or s[0].endswith(("ed", "ly", "more"))
        )
        if first < done or (common and s[0] not in _GIVEN and not rank(tuple(s.words[:end]))):
            continue
        if (s[first] in _NO_NAMES and end == first + 1) or s[end - 1] in _NO_NAMES:
            continue
        start, end = _trimmed(s, first, end)
        kind = _kind(s, start, end)
        if kind != "person" and rank(tuple(s.words[start:end])) in ("", "cities"):
            town_end, end = end, _address_end(s, runs, end)
            kind = "place" if end > town_end and kind in ("", "party") else kind
        start -= kind == "place" and s[start - 1] in _REGIONAL
        done = end
        if _has_free_start(s, start, kind) and _has_free_end(s, end, kind):
            names.append(Name(start, end, tuple(s.words[start:end]), kind))
    return names


def _address_end(s: Sentence, runs: dict[int, int], end: int) -> int:
    for _ in range(2):
        further = runs.get(end + 1) if s[end] == "," else None
        # A name with a verb after it is the next subject: "In Salem, Oregon won".
        if not further or looks_past(s[further]) or s[further] in AUXILIARIES:
            break
        wider = rank(tuple(s.words[end + 1 : further])) in ("regions", "countries")
        if not (wider or (s.typed(end + 1, further).isupper() and len(s[end + 1]) == 2)):
            break
        end = further
    return end
