"""The column names that people use. Each list is in order of preference, spelt as by `values.key`."""

import re
from collections.abc import Sequence

from .values import key

TEXT = """
    text sentence query question prompt utterance content passage document doc message body caption string
    sent phrase paragraph description input title line texts sentences queries questions satz frase texte
    texto word term
""".split()  # noqa: SIM905
_STEMS = [*TEXT, "s", "q", "t", "seq", "set", "pair", ""]
_SIDES = [("a", "b"), ("0", "1"), ("1", "2"), ("left", "right"), ("first", "second"), ("one", "two")]
_SIDES += [("x", "y"), ("", "2"), ("", "pair"), ("source", "target")]

_ANCHORS = ["anchor", "query", "question", "caption", "original", "premise", "sentence", "text", "source"]
POSITIVE = ["positive", "pos", "positive1", "pos1", "positives1", "positivecaption", "positivepassage"]
POSITIVE += ["same", "paraphrase", "entailment"]
NEGATIVE = [
    "negative",
    "neg",
    "negativecaption",
    "hardnegative",
    "hardneg",
    "negative1",
    "neg1",
    "negatives1",
]
NEGATIVE += ["negativepassage", "different", "contradiction", "foil", "sentencebad"]

PAIRS: list[tuple[str, str]] = [
    ("texta", "textb"),
    ("premise", "hypothesis"),
    *[(stem + a, stem + b) for stem in _STEMS[:-1] for a, b in _SIDES],
    *[(a + stem, b + stem) for stem in _STEMS[:-1] for a, b in _SIDES],
    *[(anchor, positive) for anchor in _ANCHORS for positive in POSITIVE],
    *[(a, "hypothesis") for a in ("context", "text")],
    *[
        (a, b)
        for a in ("query", "question", "anchor")
        for b in ("passage", "document", "doc", "answer", "sentence", "response", "candidate", "target")
    ],
    ("reference", "candidate"),
    ("claim", "evidence"),
    ("source", "target"),
    ("src", "tgt"),
    ("left", "right"),
    ("first", "second"),
    ("a", "b"),
    *[(anchor, negative) for anchor in [*_ANCHORS, "sentencegood"] for negative in NEGATIVE],
]

LABEL = """
    label goldlabel gold labels isduplicate isparaphrase issame issimilar ismatch entailmentjudgment
    entailmentlabel quality class groundtruth judgment judgement duplicate paraphrase same samemeaning match
    equivalent expected relation target y
""".split()  # noqa: SIM905
GRADE = """
    grade relatednessscore similarityscore goldscore humanscore score scores similarity relatedness sim
    rating relevance
""".split()  # noqa: SIM905
CATEGORY = ["category", "categories", "type", "kind", "phenomenon", "genre"]
FAMILY = ["family", "familyid"]

TEXT_NAMES = {name for pair in PAIRS for name in pair if len(name) > 1} | set(TEXT)
KNOWN = TEXT_NAMES | {*LABEL, *GRADE, *CATEGORY, *FAMILY, "id", "idx", "index"}
_IDENTIFIER = re.compile(
    r"(?i:(?:^|[\W_])(?:[a-z]?id|idx|index|no|nr|row|unnamed)[\W_\d]*$)|[a-z]I[Dd]$|^#?$"
)


def positions(columns: Sequence[str]) -> dict[str, int]:
    """Where each name is. A nested field such as row.label also answers to its last part."""
    found: dict[str, int] = {}
    for index, name in enumerate(columns):
        found.setdefault(key(name), index)
    for index, name in enumerate(columns):
        if len(name) < 80:
            found.setdefault(key(re.sub(r"^(\w+\.)+(?=\D)|\s*[(\[].*[)\]]$", "", name)), index)
    return found


def pairs_in(columns: Sequence[str]) -> list[tuple[int, int]]:
    """The columns whose names say that they are a pair of texts, likeliest first."""
    at = positions(columns)
    return [(at[a], at[b]) for a, b in PAIRS if a in at and b in at and at[a] != at[b]]


def is_one_of(column: str, names: Sequence[str]) -> bool:
    return any(name in names for name in positions([column]))


def is_identifier(column: str) -> bool:
    return _IDENTIFIER.search(column) is not None
