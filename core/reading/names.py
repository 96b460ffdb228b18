"""The column names that people use. Each list is in order of preference, spelt as by `values.key`."""
# ruff: noqa: SIM905

import re
from collections.abc import Sequence
from itertools import permutations

from .values import is_value, key, number

QUERY = """query question userquery userquestion usermessage userinput userprompt searchquery searchterm
    searchterms querytext utterance prompt input inputs queries questions keyword keywords""".split()
TEXT = """text sentence content passage document doc message body caption string sent phrase paragraph
    description title line texts sentences satz frase texte texto word term""".split()
POSITIVE = "positive pos positive1 pos1 positives1 positivecaption same paraphrase entailment".split()
NEGATIVE = """negative neg negativecaption hardnegative hardneg negative1 neg1 negatives1 different
    contradiction foil sentencebad""".split()
LABEL = """label goldlabel gold labels isduplicate isparaphrase issame issimilar ismatch isequivalent
    entailmentjudgment entailmentlabel quality class groundtruth judgment judgement duplicate paraphrase same
    samemeaning similar match equivalent expected relation target y""".split()
GRADE = """grade relatednessscore similarityscore goldscore humanscore score scores similarity relatedness sim
    rating relevance""".split()
CATEGORY = ["category", "categories", "type", "kind", "phenomenon", "genre"]
IDENTIFIER = re.compile(r"(?i:(?:^|[\W_])(?:[a-z]?id|idx|index|no|nr|row|unnamed)[\W_\d]*$)|[a-z]I[Dd]$|^#?$")
ASKED = re.compile(r"(query|queries|question|search|utterance)(text|phrase|string|terms?)?$")
NOT_ASKED = re.compile(r"(?i)output|respons|answer|reply|completion|system|instructions|agent|error|name$")

_SIDES = [("a", "b"), ("0", "1"), ("1", "2"), ("left", "right"), ("first", "second"), ("one", "two")]
_SIDES += [("x", "y"), ("", "2"), ("", "pair"), ("source", "target")]
_ANCHORS = "anchor query question caption original premise sentence text source sentencegood".split()
_FOUND = "passage document doc answer sentence response candidate target".split()
_PAIRS = [("texta", "textb"), ("premise", "hypothesis")]
for _stem in [*TEXT, *QUERY, "s", "q", "t", "seq", "set", "pair"]:
    _PAIRS += [(_stem + a, _stem + b) for a, b in _SIDES] + [(a + _stem, b + _stem) for a, b in _SIDES]
_PAIRS += [(anchor, positive) for anchor in _ANCHORS for positive in POSITIVE]
_PAIRS += [(a, b) for a in _ANCHORS[:3] for b in _FOUND] + [("context", "hypothesis"), ("text", "hypothesis")]
_PAIRS += [("reference", "candidate"), ("claim", "evidence"), ("source", "target"), ("src", "tgt")]
_PAIRS += [("left", "right"), ("first", "second"), ("a", "b")] + [(a, b) for a in _ANCHORS for b in NEGATIVE]
_RANKS = {pair: rank for rank, pair in enumerate(dict.fromkeys(_PAIRS))}
_PAIRED = {name for pair in _PAIRS for name in pair}
_KNOWN = {name for name in _PAIRED if len(name) > 1} | {*LABEL, *GRADE, *CATEGORY, "id"}


def positions(columns: Sequence[str]) -> dict[str, int]:
    """Return where each name is. "row.label" and "label (0 or 1)" also answer to "label"."""
    short = [re.sub(r"^(\w+\.)+(?=\D)|\s*[(\[].*[)\]]$", "", name[:200]) for name in columns]
    return {key(name): index for index, name in reversed([*enumerate(columns), *enumerate(short)])}


def pairs_in(columns: Sequence[str]) -> list[tuple[int, int]]:
    """Return the columns whose names say that they are a pair of texts, likeliest first."""
    at = positions(columns)
    found = sorted(_RANKS.keys() & permutations(at.keys() & _PAIRED, 2), key=_RANKS.__getitem__)
    return [(at[a], at[b]) for a, b in found if at[a] != at[b]]


def is_header(cells: Sequence[str]) -> bool:
    """Return whether a row of two or more cells holds well-known column names, or such as "Original text"."""
    filled = [cell for cell in cells if cell]
    if len(filled) < 2 or any(len(cell) > 100 for cell in filled):
        return False
    if pairs_in(cells) and all(number(cell) is None for cell in filled[:3]):
        return True
    known = sum(key(cell) in _KNOWN or cell.lower().partition(" ")[2] in TEXT[:2] for cell in filled)
    return not any(map(is_value, filled)) and known > any(" " in cell for cell in filled)
