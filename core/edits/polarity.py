"""Edits to whether something is so, and to how surely."""

from collections.abc import Iterator

from .clauses import Clause, is_auxiliary, is_command, main_clause
from .lexicon import ADVERBS, AUXILIARIES, BE, DETERMINERS, DO, HAVE, MODALS, PRONOUNS, listed, paired
from .sentence import Sentence, is_negator
from .verbs import BASE

_NEEDS_NEGATION = listed("needs_negation")
_OPPOSITES = {a: b for pair in paired("opposites") for a, b in (pair, pair[::-1])}
_COUNTABLE = listed("animate") - listed("irregular_plurals")
_SWITCHES = frozenset({"freeze", "unfreeze", "unblock", "mute", "unmute", "encrypt", "decrypt", "exclude"})
_HEDGES = listed("hedges")
# Next to these, a negation reads badly or leaves the claim standing ("some are" and "some are not").
_RESISTS_NEGATION = frozenset(
    {
        "some",
        "several",
        "many",
        "few",
        "someone",
        "somebody",
        "something",
        "already",
        "both",
        "also",
        "but",
        "too",
    }
)
_SURENESS = {
    "probably": "definitely",
    "possibly": "definitely",
    "definitely": "possibly",
    "certainly": "possibly",
    "allegedly": "definitely",
    "reportedly": "definitely",
    "is likely to": "is certain to",
    "are likely to": "are certain to",
    "is expected to": "is certain to",
    "are expected to": "are certain to",
}
_MODAL_SHIFTS = {"will": "might", "might": "will", "may": "will", "must": "may"}
_STEMS = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall"}


def _affirm(s: Sentence) -> Iterator[str]:
    if not s.vocabulary.isdisjoint(_NEEDS_NEGATION) or sum(map(is_negator, s.words)) != 1:
        return
    for at, word in enumerate(s.words):
        if not s.is_plain(at):
            continue
        if word in AUXILIARIES and s[at + 1] in ("not", "n't") and s.is_plain(at + 1):
            stem, end = word, at + 2
        elif word in _STEMS or (word.endswith("n't") and word[:-3] in AUXILIARIES):
            stem, end = _STEMS.get(word, word[:-3]), at + 1
        else:
            if (
                (s[at - 2], word) == ("there", "no")
                and s[at - 1] in ("is", "was")
                and s[at + 1] in _COUNTABLE
            ):
                yield s.edited((at, at + 2, ("an " if s[at + 1][0] in "aeiou" else "a ") + s.typed(at + 1)))
            continue
        if stem in DO:
            if verb := BASE.get(s[end]):
                yield s.edited((at, end + 1, {"do": verb.base, "does": verb.present, "did": verb.past}[stem]))
            elif s[end] == "have":
                yield s.edited((at, end + 1, {"do": "have", "does": "has", "did": "had"}[stem]))
        # "May" and "may not" both leave the matter open.
        elif stem not in ("may", "might") and at and s[end][:1].isalnum():
            yield s.edited((at, end, stem))


def _plain_clause(s: Sentence) -> Clause | None:
    """A main clause with no adverb by its verb for "not" or "might" to clash with."""
    clause = main_clause(s)
    if not clause or s.is_negative:
        return None
    beside = (s[clause.at - 1], s[clause.at + 1])
    if any((word in ADVERBS and word != "there") or word.endswith("ly") for word in beside):
        return None
    # A second verb would keep the old tense: "did not buy it and sold it".
    joined = any(
        s[index] in ("and", "but") and not s.is_capital(index + 1) for index in range(clause.at, s.end)
    )
    return clause if clause.form == "auxiliary" or (clause.verb and not joined) else None


def _deny(s: Sentence) -> Iterator[str]:
    # "All of them are not here" can be read two ways.
    universal = s[0] in ("all", "each") or s[0].startswith("every")
    if universal or s.is_negative or not s.vocabulary.isdisjoint(_RESISTS_NEGATION):
        return
    if is_command(s):
        at = int(s[0] == "please")
        yield s.edited((at, at + 1, f"do not {s[at]}"))
    elif clause := _plain_clause(s):
        at = clause.at
        if clause.verb:
            helper = {"past": "did", "present": "does", "base": "do"}[clause.form]
            yield s.edited((at, at + 1, f"{helper} not {clause.verb.base}"))
        elif s[at - 1] == "there":
            if s[at + 1] in ("a", "an") and s[at + 2] not in ("lot", "couple", "little", "number", "very"):
                yield s.edited((at + 1, at + 2, "no"))
        elif s[at] not in ("may", "might"):
            yield s.edited((at, at + 1, "cannot" if s[at] == "can" else f"{s[at]} not"))


def _opposite_word(s: Sentence) -> Iterator[str]:
    for start, end, opposite in s.find(_OPPOSITES):
        previous = s[start - 1]
        if s[start] in BASE or s[start] in _SWITCHES:
            is_verb = previous in ("i", "we", "you", "to", "please", "")
            fits = is_verb and (s[end] in DETERMINERS or s[end] in ("it", "them") or s.is_content(end))
        else:
            # "Is it safe?" and "Is it unsafe?" ask the same thing.
            fits = previous in BE and not s.is_question and end == s.end
        if fits and opposite not in s.vocabulary:
            yield s.edited((start, end, opposite))


def negate(s: Sentence) -> Iterator[str]:
    if not s.is_question:
        yield from _affirm(s)
        yield from _deny(s)
    yield from _opposite_word(s)


def change_hedge(s: Sentence) -> Iterator[str]:
    if s.is_question or s.is_negative:
        return
    for change in s.find(_SURENESS):
        if s[change[0] - 1] not in MODALS - {"will"} | {"almost", "most", "quite", "very", "an", "a", "the"}:
            yield s.edited(change)
    if not s.vocabulary.isdisjoint(_HEDGES - MODALS) or "if" in s.vocabulary:
        return
    for at, word in enumerate(s.words):
        if word in _MODAL_SHIFTS and is_auxiliary(s, at):
            perfect = s[at + 1] == "have" and word != "will"
            if not perfect:
                yield s.edited((at, at + 1, _MODAL_SHIFTS[word]))
    if not s.vocabulary.isdisjoint(MODALS) or not (clause := _plain_clause(s)):
        return
    at, word = clause.at, s[clause.at]
    if clause.verb:
        # Nobody is unsure of what they themselves want or said.
        if s[at - 1] not in PRONOUNS - {"he", "she", "it", "they"}:
            rest = f"have {clause.verb.participle}" if clause.form == "past" else clause.verb.base
            yield s.edited((at, at + 1, f"might {rest}"))
    elif word in HAVE - {"had"}:
        yield s.edited((at, at + 1, "might have"))
    elif word in BE and s[at + 1] != "being":
        yield s.edited((at, at + 1, "might have been" if word in ("was", "were") else "might be"))
