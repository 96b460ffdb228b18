"""The edit between active and passive."""

from collections.abc import Iterator

from .clauses import main_clause
from .lexicon import (
    AUXILIARIES,
    BE,
    PRONOUNS,
    listed,
)
from .moving import is_time_phrase
from .phrases import Phrase, phrase_at
from .sentence import Sentence
from .verbs import BASE, GERUND, PARTICIPLE

_QUANTIFIERS = listed("quantifiers")
_POSSESSIVES = frozenset({"his", "her", "its", "their", "another", "other"})


def _be(phrase: Phrase, past: bool) -> str:
    return (("is", "are"), ("was", "were"))[past][bool(phrase.plural)]


def change_voice(s: Sentence) -> Iterator[str]:
    """Active to passive or back, where the clause is just a subject, a verb, an object and perhaps a date."""
    clause = main_clause(s)
    if not clause or not (subject := clause.subject) or subject.is_time or s.is_negative:
        return
    if not s.vocabulary.isdisjoint(_QUANTIFIERS - {"some"}) or not s.vocabulary.isdisjoint(
        _POSSESSIVES | PRONOUNS
    ):
        return
    at, past = clause.at, clause.form == "past" or s[clause.at] in ("was", "were")
    ongoing = s[at + 1] == "being"
    passive = s[at] in BE and s[at + 2 + ongoing] == "by"
    if passive:
        verb, start = PARTICIPLE.get(s[at + 1 + ongoing]), at + 3 + ongoing
    elif s[at] in BE:
        verb, start, ongoing = GERUND.get(s[at + 1]), at + 2, True
    else:
        verb, start = (clause.verb if s[at] not in AUXILIARIES else None), at + 1
    other = phrase_at(s, start)
    if not verb or not verb.has_passive or not other or other.is_time or other.plural is None:
        return
    if other.end < s.end and not is_time_phrase(s, other.end, s.end):
        return
    # In "watches a girl dance", the last word is a verb.
    if verb.base in ("watch", "see", "hear", "help", "make") and other.head in BASE:
        return
    # A bare singular is often no object or agent: "plays guitar", "paid by card".
    if other.shape == "bare" and not other.plural:
        return
    if (
        subject.is_doubtful_name
        and other.shape != "name"
        and (passive or verb.reversible or other.shape == "bare")
    ):
        return
    if not passive:
        middle = f"{_be(other, past)} {'being ' * ongoing}{verb.participle} by"
    elif not other.is_actor:
        return
    elif ongoing:
        middle = f"{_be(other, past)} {verb.gerund}"
    else:
        middle = verb.past if past else verb.base if other.plural else verb.present
    yield s.edited((subject.start, other.end, f"{other.text} {middle} {subject.text}"))
