"""The forms of the verbs that the rules know."""

import re
from dataclasses import dataclass

from .lexicon import entries


@dataclass(frozen=True)
class Verb:
    base: str
    present: str
    past: str
    participle: str
    gerund: str
    has_passive: bool
    reversible: bool


def _conjugate(entry: str, group: str) -> Verb:
    base, *irregular = entry.replace("+", "").split(":")
    doubles = "+" in entry or bool(
        irregular and re.fullmatch(r"[^aeiou]*[aeiou][mnt]|begin|forget|reset", base)
    )
    stem = base + base[-1] if doubles else base
    if re.search("[^aeiou]y$", base):
        present, regular = base[:-1] + "ies", base[:-1] + "ied"
    else:
        present = base + ("es" if base.endswith(("s", "sh", "ch", "x", "o")) else "s")
        regular = stem.removesuffix("e") + "ed"
    past, participle = irregular or (regular, regular)
    gerund = re.sub("(?<!e)e$", "", re.sub("ie$", "y", stem)) + "ing"
    return Verb(base, present, past, participle, gerund, group != "other", group == "reversible")


_VERBS = [
    _conjugate(entry, group)
    for group in ("reversible", "transitive", "other")
    for entry in entries(f"{group}_verbs")
]
BASE = {verb.base: verb for verb in _VERBS}
PRESENT = {verb.present: verb for verb in _VERBS}
PAST = {verb.past: verb for verb in _VERBS}
PARTICIPLE = {verb.participle: verb for verb in _VERBS}
GERUND = {verb.gerund: verb for verb in _VERBS}
ANY_FORM = BASE | PRESENT | GERUND | PARTICIPLE | PAST


def looks_past(word: str) -> bool:
    """Whether a word is a past tense or participle, of a known verb or by its ending."""
    regular = len(word) > 4 and word.endswith("ed") and not word.endswith(("eed", "hundred"))
    return regular or word in PAST or word in PARTICIPLE
