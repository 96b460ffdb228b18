"""The subject and verb of a statement's main clause."""

import re
from dataclasses import dataclass
from typing import Literal

from .lexicon import (
    AUXILIARIES,
    CLAUSE_WORDS,
    DETERMINERS,
    DO,
    HAVE,
    PREPOSITIONS,
    PRONOUNS,
)
from .phrases import LONGEST, Phrase, is_common_noun, phrase_between
from .sentence import Sentence
from .verbs import BASE, PARTICIPLE, PAST, PRESENT, Verb, looks_past

_LONGEST_OPENING = 10
_LONGEST_SUBJECT = 14
_OPENERS = PREPOSITIONS | {"however", "today", "yesterday", "later", "meanwhile", "last", "born", "currently"}
_OBJECT_PRONOUNS = frozenset({"me", "him", "her", "us", "them", "it", "you"})


@dataclass(frozen=True)
class Clause:
    subject: Phrase | None
    """None for a pronoun, or for a subject too involved to move."""
    at: int
    """Where the finite verb is."""
    form: Literal["auxiliary", "past", "present", "base"]
    verb: Verb | None = None


def opening_end(s: Sentence) -> int:
    """Where the subject starts: after an opening phrase and its comma, if there is one."""
    if s[0] in _OPENERS:
        for index in range(1, _LONGEST_OPENING):
            if s[index] == "," and not s[index + 1].isdigit():
                return index + 1
    return int(s[0] in ("yesterday", "today", "then", "later", "but"))


def is_auxiliary(s: Sentence, index: int) -> bool:
    """Tells "will" the verb from Will and from "a will", and "has gone" from "has a dog"."""
    word, following = s[index], s[index + 1]
    if (
        word not in AUXILIARIES
        or not s.is_plain(index)
        or s[index - 1] in ("to", "a", "the", "his", "her", "my")
    ):
        return False
    if word in HAVE:
        return following in ("been", "not", "had", "done") or looks_past(following)
    if word in DO:
        return following == "not"
    if word in ("can", "will", "may", "might", "must"):
        return following in BASE or following in ("be", "have", "not", "do")
    return not (word == "am" and s[index - 1] != "i")


def _opens_object(s: Sentence, index: int) -> bool:
    word = s[index]
    return (
        word in DETERMINERS
        or word in _OBJECT_PRONOUNS
        or s.is_capital(index)
        or bool(re.match(r"[\d$€£]", word))
    )


def _simple_clause(s: Sentence, start: int, at: int) -> Clause | None:
    """A clause whose verb has no auxiliary, where that word can be neither a noun nor a participle."""
    word = s[at]
    pronoun = at == start + 1 and s[start] in PRONOUNS
    subject = None if pronoun else phrase_between(s, start, at)
    if not (pronoun or subject) or not s.is_plain(at) or s[at + 1] in ("by", "and", "or", ",", "of"):
        return None
    # In "Poverty causes crime" there is no other word that could be the verb.
    terse = at == start + 1 and s.end - at in (2, 3) and all(map(s.is_content, range(at + 1, s.end)))
    if subject and subject.shape == "bare" and not (terse or is_common_noun(subject.head) or subject.plural):
        return None
    named = bool(subject and subject.shape == "name")
    # Nor is there in "men outnumber women", since a plural is seldom the first noun of a compound.
    after_plural = bool(subject and subject.plural and subject.is_animate and word in BASE)
    certain = pronoun or terse or (after_plural and s.is_content(at + 1)) or _opens_object(s, at + 1)
    if word in PAST and word not in BASE.keys() - {"found"}:
        unlike_participle = word not in PARTICIPLE or not PAST[word].has_passive
        return Clause(subject, at, "past", PAST[word]) if certain or named or unlike_participle else None
    if not certain:
        return None
    singular = s[start] in ("he", "she", "it") or bool(subject and subject.plural is False)
    if word in PRESENT and singular:
        return Clause(subject, at, "present", PRESENT[word])
    if word in PAST and singular:
        return Clause(subject, at, "past", PAST[word])
    if word in BASE and word not in PAST and ((pronoun and not singular) or (subject and subject.plural)):
        return Clause(subject, at, "base", BASE[word])
    if terse and named and word.endswith("s") and s.is_capital(at + 1):
        return Clause(subject, at, "present")
    return Clause(subject, at, "past") if word.endswith("ed") and looks_past(word) else None


def main_clause(s: Sentence) -> Clause | None:
    if s.is_question or is_command(s):
        return None
    start = opening_end(s)
    for at in range(start, min(start + _LONGEST_SUBJECT, s.end)):
        if at > start and is_auxiliary(s, at):
            return Clause(phrase_between(s, start, at), at, "auxiliary")
        if start < at <= start + LONGEST + 1 and (clause := _simple_clause(s, start, at)):
            following = s.words[at + 1 : at + LONGEST + 2]
            # "The man called John is here": the first verb was a participle after all.
            if AUXILIARIES.isdisjoint(following) or not clause.subject or s[at] in ("said", "says"):
                return clause
            return None
        joins_subject = s[at] == "and" and at > start
        if (s[at] in CLAUSE_WORDS and not joins_subject and (at, s[at]) != (start, "that")) or s[
            at
        ] in AUXILIARIES:
            break
        if at > start and (
            s[at] in PRONOUNS or s[at] in (";", ":", '"', "``", "“") or s[at] in ("said", "says")
        ):
            break
    return None


def is_command(s: Sentence) -> bool:
    """Whether the sentence opens with an imperative, such as "Book a taxi" or "Please wait"."""
    if s[0] == "please":
        return s[1] in BASE
    has_object = (_opens_object(s, 1) and not s.is_capital(1)) or s[1] in ("all", "some", "every")
    return s[0] in BASE and s[0] not in ("found", "like", "thank", "need", "love", "want") and has_object
