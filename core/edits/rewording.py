"""Edits that change a word and keep the meaning."""

from collections.abc import Iterator

from .clauses import is_auxiliary
from .lexicon import AUXILIARIES, CLAUSE_WORDS, PREPOSITIONS, PRONOUNS, listed, paired
from .sentence import Sentence
from .verbs import looks_past

_SYNONYMS = dict(paired("synonyms"))
_COMPOUNDING = frozenset({"photo", "couch", "sofa", "television", "taxi", "luggage", "baggage", "bicycle"})
_COLLOCATES = listed("collocates")
_NEGATIVES = {
    f"{verb} not": f"{verb}n't" for verb in AUXILIARIES - {"am", "may", "might", "shall", "can", "cannot"}
}
_NEGATIVES |= {"will not": "won't", "cannot": "can't"}
_SUBJECTS = {"i am": "I'm", "i have": "I've", "i will": "I'll", "i would": "I'd"}
_SUBJECTS |= {
    f"{subject} is": f"{subject}'s" for subject in ("he", "she", "it", "that", "there", "what", "where")
}
_SUBJECTS |= {
    f"{subject} {verb}": f"{subject}'{ending}"
    for subject in ("we", "you", "they")
    for verb, ending in (("are", "re"), ("have", "ve"), ("will", "ll"))
}
_EXPANSIONS = {
    short.lower(): "I" + long[1:] if long.startswith("i ") else long
    for long, short in (_NEGATIVES | _SUBJECTS).items()
}


def contract(s: Sentence) -> Iterator[str]:
    """Contract a verb, or spell a contraction out."""
    for start, end, long in s.find(_EXPANSIONS):
        following = s[end]
        if s[start].endswith("n't"):
            # "Don't you" is not "do not you".
            fits = following not in PRONOUNS and (not s.is_question or s[start - 1] in PRONOUNS)
        elif s[start].endswith("'s"):
            means_has = any(word in ("been", "had") or looks_past(word) for word in s.words[end : end + 2])
            # After a preposition, "it's" is a misspelt "its".
            fits = not means_has and s[start - 1] not in PREPOSITIONS
        else:
            fits = s[start] != "i'd" or following in ("like", "love", "rather", "prefer", "be", "say")
        if fits:
            yield s.edited((start, end, long))
    for start, end, short in s.find(_NEGATIVES):
        if s[end] not in ("only", "just") and (
            s[start] not in ("has", "have", "had") or looks_past(s[end]) or s[end] == "been"
        ):
            yield s.edited((start, end, short))
    for start, end, short in s.find(_SUBJECTS):
        opens_clause = (
            start == 0
            or s[start - 1] == ","
            or s[start - 1] in CLAUSE_WORDS - {"and", "or", "what", "how", "where", "who"}
        )
        if (
            opens_clause
            and is_auxiliary(s, start + 1)
            and s[end][:1].isalnum()
            and end + (s[end] == "it") < s.end
        ):
            yield s.edited((start, end, short))


def use_synonym(s: Sentence) -> Iterator[str]:
    for start, end, synonym in s.find(_SYNONYMS):
        # The first noun of a compound is fixed: a "photo finish" is no "photograph finish".
        fixed = (s[start] in _COMPOUNDING and s.is_content(end)) or s[end] in _COLLOCATES
        if not (fixed or s[start - 1] == "not" or synonym.lower() in s.vocabulary):
            yield s.edited((start, end, synonym))
