"""The edit that reverses the order of two events."""

from collections.abc import Iterator

from .lexicon import PREPOSITIONS, listed
from .sentence import Sentence

_NOT_TEMPORAL = listed("not_temporal")
_IDIOMS = frozenset({"all", "long", "which", "having", "and", "or", "another", "hours", "effects", "christ"})
_AUDIENCES = frozenset(
    {"court", "judge", "committee", "jury", "congress", "panel", "crowd", "audience", "senate"}
)


def reverse_time(s: Sentence) -> Iterator[str]:
    for at, end, opposite in s.find({"before": "after", "after": "before"}):
        previous, following = s[at - 1], s[end]
        if (
            previous in _NOT_TEMPORAL
            or previous == following
            or following in _IDIOMS
            or following in PREPOSITIONS
        ):
            continue
        in_front_of = s[at] == "before" and not _AUDIENCES.isdisjoint(s.words[end : end + 5])
        named_after = not {"named", "renamed", "modeled", "modelled"}.isdisjoint(s.words[max(at - 6, 0) : at])
        if following[:1].isalnum() and not in_front_of and not named_after:
            yield s.edited((at, end, opposite))
