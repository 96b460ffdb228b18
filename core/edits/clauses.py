"""The subject and verb of a sentence's main clause."""

from functools import lru_cache
from typing import NamedTuple

from .inflection import dictionary, looks_past, stem, verb_of
from .lexicon import BE
from .phrases import Phrase, extended, phrase_at
from .sentence import Change, Sentence
from .tagging import CAUSATIVES

_OPENING = r"[ICR][^,]{0,12},|R(?=[DNMP])|IM?#(?=[DMP])|&|(?:P|M+)VW(?=[DMN])"
VERBS = r"(?:[R!]*X)*[R!]*[VG]|(?:[R!]*X)+"
_AGREEING = (("am", "is", "are"), ("was", "was", "were"), ("have", "has", "have"), ("do", "does", "do"))
FULL_FORMS = {"'m": "am", "'s": "is", "'re": "are", "'ve": "have", "'ll": "will", "ca": "can", "wo": "will"}


class Clause(NamedTuple):
    """`finite` is the token that bears the tense, `verb` the last verb. A command has no subject."""

    subject: Phrase | None
    finite: int
    verb: int
    subject_first: bool = False
    passive: bool = False


@lru_cache(maxsize=16)
def main_clause(s: Sentence) -> Clause | None:
    """The main clause of a statement, a question or a command, if its shape is a known one."""
    opener = phrase_at(s, 1) if s.match("I", 0) else None
    start = s.match(_OPENING, 0) or (opener.end if opener else 0)
    asks = s.match(r"W?X!?(?=[DNMPJ#])", start) or (s[start] in CAUSATIVES and start + 1)
    subject = phrase_at(s, asks or start + (s[start] in ("all", "most") and bool(s.match("DN", start))))
    finite = start + (s.tags[start : start + 1] == "W")
    if subject:
        subject = extended(s, subject, {"of"} if asks and s[finite] in BE else None)
        caption = s.match("G", subject.end) and not asks and subject.shape != "determined"
        if not caption and (end := s.match(VERBS, subject.end)):
            finite = finite if asks else s.match("[R!]*.", subject.end) - 1
            passive = looks_past(s[end - 1]) and not BE.isdisjoint([s[finite], *s.words[subject.end : end]])
            return Clause(subject, finite, end - 1, not asks, passive)
        if asks and s[finite] in BE:
            return Clause(subject, finite, finite)
    start += s[start] == "please"
    commands = s.match("V", start) or (s[start] == "do" and not s.is_question)
    return Clause(None, start, start) if commands and s[start] in dictionary().bases else None


def tense_of(s: Sentence, clause: Clause) -> str:
    """The form of a finite verb that is no auxiliary: "base", "present" or "past"."""
    word, subject = s[clause.finite], clause.subject
    if word == stem(word) and subject and (subject.plural or subject.head == "i"):
        return "base"
    return "past" if looks_past(word) else "base" if word == stem(word) else "present"


def agreement(s: Sentence, clause: Clause, subject: Phrase) -> list[Change]:
    """The change, if any, that makes the verb agree with a new subject."""
    old, new = (0 if it.head in ("i", "me") else 1 + it.plural for it in (clause.subject or subject, subject))
    at, typed = clause.finite, s[clause.finite]
    word, verb = FULL_FORMS.get(typed, typed) if typed[0] == "'" else typed, verb_of(typed)
    if old != new and (clause.subject_first or typed not in CAUSATIVES or s.is_question):
        if forms := next((forms for forms in _AGREEING if word in forms), None):
            word = forms[new]
        elif verb and s.tags[at] == "V" and tense_of(s, clause) != "past":
            word = verb.present if new == 1 else verb.base
    if word == "am" and s[at + 1] == "n't":
        return [(at, at + 2, "am not" if clause.subject_first else "aren't")]
    return [] if word == typed else [(at, at + 1, f" {word}" if typed[0] == "'" else word)]
