"""The English word lists that the rules share."""

import tomllib

from ..config import DATA

_LISTS: dict[str, str] = {
    name: words
    for file in ("words.toml", "entities.toml")
    for name, words in tomllib.loads((DATA / "edits" / file).read_text(encoding="utf-8")).items()
}


def entries(name: str) -> list[str]:
    return [entry.replace("_", " ") for entry in _LISTS[name].split()]


def listed(*names: str) -> frozenset[str]:
    return frozenset(entry for name in names for entry in entries(name))


def paired(name: str) -> list[tuple[str, str]]:
    return [(first, second) for first, second in (entry.split(":") for entry in entries(name))]


DETERMINERS = listed("determiners")
PRONOUNS = listed("pronouns")
PREPOSITIONS = listed("prepositions")
AUXILIARIES = listed("auxiliaries")
CLAUSE_WORDS = listed("clause_words")
ADVERBS = listed("adverbs")
NEGATORS = listed("negators")
FUNCTION_WORDS = (
    DETERMINERS | PRONOUNS | PREPOSITIONS | AUXILIARIES | CLAUSE_WORDS | ADVERBS | NEGATORS
) | listed("other_function_words")
BE = frozenset({"am", "is", "are", "was", "were"})
HAVE = frozenset({"has", "have", "had"})
DO = frozenset({"do", "does", "did"})
MODALS = AUXILIARIES - BE - HAVE - DO
QUESTION_WORDS = frozenset({"how", "what", "when", "where", "which", "who", "whom", "whose", "why"})
MONTHS = listed("months", "short_months")
WEEKDAYS = listed("weekdays")
TIME_UNITS = listed("time_units")
UNITS = listed("units")
COLOURS = listed("colours")
ADJECTIVES = listed("adjectives") | COLOURS
TITLES = listed("titles")
