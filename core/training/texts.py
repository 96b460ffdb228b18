"""Ordinary text of many kinds, and families made of it by the edits. See data/training/README.md."""

import random
from functools import cache

from ..edits import edits_of
from .corpus import FOLDER, Family
from .sources import Group, read_groups, read_lines

_HARMLESS = ("voice", "phrase", "conjuncts")
_ASKING = (
    *("What is", "What are", "Is there", "Are there", "How does"),
    *("How can", "Why is", "Does", "Can", "Which"),
    *("What is known about", "What are the effects of", "Has anyone described", "Papers on", "Methods for"),
)


@cache
def corpus(name: str) -> list[str]:
    """The "definitions", "terms" or "passages"."""
    return read_lines(FOLDER / "corpus" / f"{name}.txt.gz")


@cache
def examples() -> list[Group]:
    """WordNet's example sentences, some also with a synonym or an antonym of the word that they show."""
    return read_groups(FOLDER / "corpus" / "examples.txt.gz")


@cache
def written_groups() -> list[Group]:
    """Model-written questions, requests and statements."""
    return [group for path in sorted((FOLDER / "groups").glob("*.txt")) for group in read_groups(path)]


@cache
def near_texts() -> list[list[str]]:
    """Lists of related texts. Random texts are all far apart, so they cannot show damage to near ones."""
    related = [list(group.same) for group in read_groups(FOLDER / "neighbours.txt")]
    return related * 3 + [[*group.same, *group.detail, *group.conflict] for group in written_groups()]


@cache
def _general() -> list[str]:
    return read_lines(FOLDER / "general.txt")


def any_sentence(rng: random.Random) -> str:
    """A sentence, a question or a request."""
    (groups,) = rng.choices([examples(), written_groups(), None], [5, 2, 3])
    if groups:
        return rng.choice(rng.choice(groups).same)
    return rng.choice(corpus("definitions") if rng.random() < 0.9 else _general())


def any_query(rng: random.Random) -> str:
    """What someone might search for: a few keywords, or a long question about a definition or a passage."""
    if rng.random() < 0.2:
        return rng.choice(corpus("terms"))
    sentence = rng.choice(rng.choice(corpus(rng.choice(("definitions", "passages")))).split(". "))
    subject = sentence.partition(" is ")[2] or sentence
    return f"{rng.choice(_ASKING)} {subject.rstrip('.')}{rng.choice(('?', '?', '.', ''))}"


def edited_family(rng: random.Random) -> Family:
    """A real sentence with its harmless reorderings or its swap, or both where the edits commute."""
    while True:
        text = any_sentence(rng)
        own = {edit.kind: edit.text for edit in edits_of(text)}
        kinds = [kind for kind in _HARMLESS if kind in own]
        if twin := own.get("direction") or own.get("swap"):
            twins = {edit.kind: edit.text for edit in edits_of(twin)} if kinds else {}
            kinds = [kind for kind in kinds if kind in twins]
            return Family(
                "edited", (text, *map(own.__getitem__, kinds)), (twin, *map(twins.__getitem__, kinds))
            )
        if kinds:
            return Family("edited", (text, *map(own.__getitem__, kinds)), ())
