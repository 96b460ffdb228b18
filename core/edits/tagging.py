"""Parts of speech from HanTa, as a string with a letter for each token, so that patterns can match it.

D determiner    N noun    M name    P pronoun    S possessive 's    J adjective    # number
V verb    G verb in -ing    X auxiliary    T infinitive "to"    ! not    R adverb    U particle
I preposition    & conjunction    C subordinator    W question or relative word    , comma    . anything else
"""

import re
import threading
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from .inflection import dictionary, is_plural, looks_past, verb_of
from .lexicon import AUXILIARIES, BE, DO, FUNCTION_WORDS

_CLAWS = {
    "D": "AT0 DT0 DPS", "N": "NN0 NN1 NN2 UNC ZZ0", "M": "NP0", "P": "PNP PNI EX0", "S": "POS", "#": "CRD",
    "J": "AJ0 AJC AJS ORD", "V": "VVB VVD VVI VVN VVZ", "G": "VVG", "T": "TO0", "!": "XX0", "R": "AV0",
    "U": "AVP", "I": "PRP PRF", "&": "CJC", "C": "CJS", "W": "AVQ DTQ PNQ CJT",
}  # fmt: skip
_LETTERS = {tag: letter for letter, tags in _CLAWS.items() for tag in tags.split()}
_FIXED = {",": ",", "than": "I", "please": "R", "yesterday": "R", "i": "P", "according": "C"}
_REPAIRS = (
    (r"(?<=[DS#J])[VG](?=J*N)|(?<=D)R(?=N)", "J"),  # the visiting crew
    (r"(?<=[DS])[JG](?![JNM#G]|[&,]J)|(?<=[VI])G(?=\.?$)", "N"),  # the ironing
    (r"^V(?=[VX][DNMV]|J[MD]|NRI)|^[GJ](?=[VX])", "N"),  # Smoking kills
    (r"(?<=I)J(?=\.?$)|(?<=^X)J(?=[JR]I)", "N"),  # Is gold heavier than silver
    (r"T(?![VXR])|C(?=D?J*[NM]+(?:[I,]|\.?$|[DJ]N\.?$))", "I"),  # to morphine
)
_SUBORDINATE = re.compile(r"(?<=[NM])WR*[XV]+|TV|(?<=.)C.*|I[DN]+V$")
CAUSATIVES = frozenset({"have", "let", "make"})
_LONGEST_WORD, _GUESSED = 30, -20
_loading = threading.Lock()


@cache
def _load() -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    # A bare file name would be looked up, and unpickled, in the working directory first.
    return HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))


def _tagger() -> Any:
    with _loading:  # Tagging itself changes nothing in the model.
        return _load()


def is_known_name(word: str) -> bool:
    """Whether a word is a name more often than anything else, whatever its case."""
    tag, log_odds = _tagger().tag_word(word[:_LONGEST_WORD], casesensitive=False)[0]
    return bool(tag == "NP0" and log_odds > _GUESSED)


def _letter(typed: str, tag: str, inside: bool, following: str) -> str:
    word = typed.lower()
    if word in _FIXED or not any(map(str.isalnum, word)):
        return _FIXED.get(word, "S" if tag == "POS" else ".")
    if word[0].isdigit() and tag != "ORD":
        return "R" if re.fullmatch(r"\d+-\d+", word) else "#"  # A score belongs to the verb.
    if word == "her" and (not following.isalpha() or following in FUNCTION_WORDS):
        return "P"
    if inside and typed != word:
        return "M"
    letter = _LETTERS.get(tag, "X" if tag[0] == "V" else ".")
    if letter == "M" and word in dictionary().plurals and not is_known_name(word):
        return "N"
    unknown = word not in dictionary().stems and word not in FUNCTION_WORDS and word.isalpha()
    inflected = word == typed and (looks_past(word) or word.endswith(("iates", "izes", "ises", "ifies")))
    if letter in "NJMV" and inflected and (unknown or letter == "M" or following == "by"):
        return "V"
    guessed = unknown and letter in ("VR" if inside else "VRJ") and not word.endswith(("ly", "ed"))
    return "N" if guessed else letter


def _verb_candidates(words: list[str], tags: str, bare: bool) -> Iterator[tuple[float, int]]:
    """Each word that could be the main verb, with a score from its agreement and its neighbours."""
    for match in re.finditer(r"(?<=[NMPRJ])[NJI](?=[DMPNJ#UIRGT])", tags):
        at = match.start()
        subject = len(tags[:at].rstrip("R")) - 1
        if not (verb := verb_of(words[at])) or (tags[at] == "I" and words[at] != "like"):
            continue
        plural = is_plural(words[subject]) or words[subject] in ("i", "you", "we", "they")
        forms = [verb.base] if bare else [verb.past, verb.base if plural else verb.present]
        opens_object = tags[at + 1] in "DMP"
        if subject >= 0 and (words[at] in forms or (opens_object and tags[subject] == "M")):
            odds = dict(_tagger().tag_word(words[at]))
            as_verb = max((odd for tag, odd in odds.items() if tag[0] == "V"), default=-99)
            yield max(as_verb - max(odds.values()), -5) + 5 * opens_object - 3 * (tags[subject] == "J"), at


def _with_main_verb(words: list[str], tags: str) -> str:
    """The tagger often reads the only verb as a noun, as in "Cats chase mice"."""
    helper = re.match(r"W?[XV]!?(?=[DNMPJ])", tags)
    opener = words[tags[0] == "W"] if helper else ""
    bare = opener in CAUSATIVES | DO or (opener in AUXILIARIES - BE and opener not in ("has", "had"))
    main = _SUBORDINATE.sub("", tags[helper.end() :] if helper and bare else tags)
    if "V" in main or "X" in main:
        return tags
    if words[0] in dictionary().bases and re.match("[NJ][DP]", tags):
        return "V" + tags[1:]
    if best := max(_verb_candidates(words, tags, bare), key=lambda found: found[0], default=None):
        return f"{tags[: best[1]]}V{tags[best[1] + 1 :]}"
    return "V" + tags[1:] if words[0] in dictionary().bases and re.match("N[M#].*I", tags) else tags


def tag(typed: list[str]) -> str:
    """The letter of each token."""
    words = [token.lower() for token in typed]
    content = [token for token in typed if token.isalpha() and token.lower() not in FUNCTION_WORDS]
    headline = not any(map(str.islower, content)) and any(verb_of(word.lower()) for word in content[1:-1])
    typed = words if headline and not AUXILIARIES.intersection(typed) else typed
    found = _tagger().tag_sent([token[:_LONGEST_WORD] for token in typed], taglevel=0)
    tags = "".join(_letter(token, found[at], at > 0, [*words, ""][at + 1]) for at, token in enumerate(typed))
    # "Will Smith slapped" opens with a name, and "Will Smith win" with a question.
    opening = re.match(r"[XV]M+R?[VX]", tags) if words[0] not in BE | {"has", "have", "had"} else None
    named = opening and words[opening.end() - 1] not in dictionary().bases
    tags = ("M" if named else "X" if words[0] in AUXILIARIES and words[-1] == "?" else tags[0]) + tags[1:]
    for pattern, letter in _REPAIRS:
        tags = re.sub(pattern, letter, tags)
    return re.sub(r"^[NJ](?=M+R?[VX])", "M", _with_main_verb(words, tags))
