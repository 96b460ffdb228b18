"""The kinds of edit, and the rule that makes each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .amounts import change_number, change_quantifier, respell_number
from .conjuncts import swap_conjuncts
from .direction import reverse_direction
from .english import is_english
from .moving import move_phrase
from .order import reverse_time
from .polarity import change_hedge, negate
from .rewording import contract, use_synonym
from .roles import swap_entities
from .sentence import Sentence, split_sentences
from .voice import change_voice


@dataclass(frozen=True)
class Edit:
    text: str
    kind: str
    keeps_meaning: bool


class _Rule(NamedTuple):
    label: str
    keeps_meaning: bool
    candidates: Callable[[Sentence], Iterator[str]]
    """Edited sentences, best first. Only the first is ever built."""


_RULES = {
    "swap": _Rule("Swap the entities", False, swap_entities),
    "direction": _Rule("Reverse the direction", False, reverse_direction),
    "time": _Rule("Swap before and after", False, reverse_time),
    "negation": _Rule("Flip the negation", False, negate),
    "number": _Rule("Change a number", False, change_number),
    "quantifier": _Rule("Change a quantifier", False, change_quantifier),
    "hedge": _Rule("Change the certainty", False, change_hedge),
    "spelling": _Rule("Respell a number", True, respell_number),
    "contraction": _Rule("Contract or expand", True, contract),
    "conjuncts": _Rule("Reorder “A and B”", True, swap_conjuncts),
    "phrase": _Rule("Move a phrase", True, move_phrase),
    "synonym": _Rule("Use a synonym", True, use_synonym),
    "voice": _Rule("Active or passive", True, change_voice),
}
KINDS: dict[str, str] = {kind: rule.label for kind, rule in _RULES.items()}


def edits_of(sentence: str) -> list[Edit]:
    """At most one edit of each kind, in the order of `KINDS`.

    A rule that is unsure offers nothing, and so does text that is not English. In a text of several
    sentences, each kind edits the first sentence that it can.
    """
    parts = split_sentences(sentence)
    english = [(index, part) for index, part in enumerate(parts) if is_english(part)]
    edits = []
    for kind, rule in _RULES.items():
        found = (
            (index, text) for index, part in english for text in rule.candidates(part) if text != part.text
        )
        if first := next(found, None):
            texts = [part.text for part in parts]
            texts[first[0]] = first[1]
            edits.append(Edit("".join(texts), kind, rule.keeps_meaning))
    return edits
