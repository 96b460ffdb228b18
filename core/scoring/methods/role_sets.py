"""A sentence as a set of (entity, role), read off spaCy's dependency parse (§10.5)."""

import json
import threading
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from ...errors import ModelUnavailable
from ...models.loading import HEAVY_IMPORTS
from ...pairs.pair_set import Pair
from ...pairs.words import jaccard
from ..records import Records, distinct_texts, word_records
from ..scorer import OVERLAP, Scorer

PARSER = "en_core_web_sm"
_NO_PARSER = f"role-sets needs a parser: `pip install spacy`, then `python -m spacy download {PARSER}`."
Roles = frozenset[tuple[str, str]]

_BY_DEPENDENCY = {"nsubj": "agent", "nsubjpass": "patient", "dobj": "patient", "dative": "to", "attr": "is"}
_parsing = threading.Lock()


@cache
def _parser() -> Any:
    try:
        with HEAVY_IMPORTS:
            import spacy

            return spacy.load(PARSER, exclude=["ner"])
    except (ImportError, OSError) as error:
        raise ModelUnavailable(_NO_PARSER) from error


def _role(token: Any) -> str | None:
    """A passive's roles are those of its active, and conjuncts share one role."""
    while token.dep_ == "conj":
        token = token.head
    if token.dep_ == "pobj":
        return "agent" if token.head.dep_ == "agent" else str(token.head.lower_)
    return _BY_DEPENDENCY.get(token.dep_)


def _entity(token: Any) -> str:
    """A relative pronoun stands for the noun that its clause describes."""
    if token.tag_ in {"WP", "WDT"} and token.head.dep_ == "relcl":
        token = token.head.head
    return " ".join([*(part.lower_ for part in token.lefts if part.dep_ == "compound"), token.lemma_.lower()])


def _details(parsed: Any) -> Iterator[tuple[str, str]]:
    for token in parsed:
        if token.pos_ == "VERB" or token.dep_ == "acomp":
            yield token.lemma_.lower(), "predicate"
        elif token.dep_ == "neg":
            yield token.head.lemma_.lower(), "negated"
        elif token.dep_ in {"poss", "amod", "nummod"}:
            yield _entity(token), f"describes {_entity(token.head)}"


def roles_of(texts: Sequence[str]) -> list[Roles]:
    """Empty for a text in which fewer than two entities have a role: there is nothing to swap."""
    found = []
    with _parsing:
        for parsed in _parser().pipe(texts):
            roles = {(_entity(token), role) for token in parsed if (role := _role(token))}
            found.append(frozenset([*roles, *_details(parsed)] if len(roles) >= 2 else ()))
    return found


class RoleSetScorer(Scorer, method="roles"):
    """The overlap of the two sets. It abstains if either text has no roles."""

    scale = OVERLAP
    block = 1000

    def compute(self, pairs: Sequence[Pair]) -> Records:
        """Each distinct text is parsed once."""
        texts, index = distinct_texts(pairs)
        roles, records = roles_of(texts), word_records(pairs)
        records["score"] = [
            jaccard(roles[a], roles[b]) if roles[a] and roles[b] else np.nan for a, b in index
        ]
        return records

    def bytes_per_sentence(self, texts: Sequence[str]) -> float:
        """The size of a text's roles, as JSON."""
        return float(np.mean([len(json.dumps(sorted(roles)).encode()) for roles in roles_of(texts)]))
