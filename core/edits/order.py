"""The edit that reverses the order of two events."""

from collections.abc import Iterator

from .lexicon import PREPOSITIONS, TIME_UNITS, listed
from .numerals import VALUES
from .sentence import Sentence

_NOT_TEMPORAL = listed("not_temporal")
_NAMING = frozenset({"named", "renamed", "modeled", "modelled"})
_VAGUE_AMOUNTS = frozenset(
    {"a", "an", "several", "some", "many", "about", "almost", "nearly", "more", "only", "just"}
)
_IDIOMS = frozenset(
    {"all", "only", "just", "long", "which", "having", "and", "or", "another", "hours", "effects", "christ"}
)
_AUDIENCES = frozenset(
    {"court", "judge", "committee", "jury", "congress", "panel", "crowd", "audience", "senate"}
)


def _is_duration(s: Sentence, start: int) -> bool:
    """One returns "after ten years", but not "before ten years"."""
    counted = s[start][:1].isdigit() or s[start] in VALUES or s[start] in _VAGUE_AMOUNTS
    units = (word.removesuffix("s") in TIME_UNITS or word == "while" for word in s.words[start : start + 5])
    return (counted and any(units)) or s[start].removesuffix("s") in TIME_UNITS - {
        "summer",
        "winter",
        "spring",
    }


def reverse_time(s: Sentence) -> Iterator[str]:
    # These would contradict the reversed order.
    if not s.vocabulary.isdisjoint({"earlier", "later", "previously"}):
        return
    for at, end, opposite in s.find({"before": "after", "after": "before"}):
        previous, following = s[at - 1], s[end]
        if previous in _NOT_TEMPORAL or previous == following or following in _IDIOMS | PREPOSITIONS:
            continue
        in_front_of = s[at] == "before" and not _AUDIENCES.isdisjoint(s.words[end : end + 5])
        named_after = not _NAMING.isdisjoint(s.words[max(at - 6, 0) : at])
        # "Before he could leave" has no counterpart with "after".
        prevented = s[at] == "before" and not {"could", "can"}.isdisjoint(s.words[end : end + 5])
        if following[:1].isalnum() and not (in_front_of or named_after or prevented or _is_duration(s, end)):
            yield s.edited((at, end, opposite))
