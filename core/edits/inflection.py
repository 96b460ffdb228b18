"""The forms of English words, from LemmInflect's table."""

import gzip
import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

_PREFIXED = re.compile(r"(out|over|under|re-|co-)(\w{3,})")


class Verb(NamedTuple):
    """The five forms of a verb."""

    base: str
    past: str
    participle: str
    gerund: str
    present: str


class Dictionary(NamedTuple):
    """Verbs by base form and by any form, each noun's plurals, and the stem of every word."""

    bases: dict[str, Verb]
    verbs: dict[str, Verb]
    plurals: dict[str, str]
    stems: dict[str, str]


@cache
def dictionary() -> Dictionary:
    """The table, read once. Where forms clash, an inflected one wins: "saw" is the past of "see"."""
    # Read as a file, because importing LemmInflect also imports spaCy and torch where they exist.
    file = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    table = gzip.decompress(Path(str(file)).read_bytes())
    found = Dictionary({}, {}, {}, {})
    for word, kind, *forms in (line.split(",") for line in table.decode().splitlines() if line[0].islower()):
        spellings = [spelling for spelling in "/".join(forms).split("/") if spelling]
        found.stems.update({word: found.stems.get(word, word)} | dict.fromkeys(spellings, word))
        if kind == "noun":
            found.plurals[word] = forms[0]
        elif kind == "verb" and len(forms) == 4:
            if not forms[0].partition("/")[0].endswith("ed"):  # "Woke" goes with "woken", not "waked".
                forms[1] = forms[1].split("ed/")[-1]
            verb = found.bases[word] = Verb(word, *((form or forms[0]).partition("/")[0] for form in forms))
            found.verbs.update({word: found.verbs.get(word, verb)} | dict.fromkeys(spellings, verb))
    return found


def verb_of(word: str) -> Verb | None:
    """The verb of which a lower-case word is a form."""
    verbs = dictionary().verbs
    if word not in dictionary().stems and (parts := _PREFIXED.fullmatch(word)) and parts[2] in verbs:
        return Verb(*(parts[1] + form for form in verbs[parts[2]]))
    return verbs.get(word)


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """A lower-case word without its inflection."""
    return verb.base if (verb := verb_of(word)) else dictionary().stems.get(word) or word.removesuffix("s")


def looks_past(word: str) -> bool:
    """Whether a word can be a past tense or participle, of a known verb or by its ending."""
    regular = len(word) > 3 and word.endswith("ed") and not word.endswith(("eed", "hundred"))
    verb = None if word.endswith(("ing", "s")) else verb_of(word)
    return regular or bool(verb and (word != verb.base or word in (verb.past, verb.participle)))


def is_plural(noun: str) -> bool:
    """Whether a lower-case noun is plural. One that is not in the table goes by its ending."""
    plurals, base = dictionary().plurals, dictionary().stems.get(noun, noun)
    if noun != base and noun in plurals.get(base, "").split("/"):
        return True
    regular = noun not in plurals and noun.endswith("s") and not noun.endswith(("ss", "us", "is"))
    return regular or noun in ("people", "police", "cattle")
