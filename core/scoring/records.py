"""What a scorer gives for a pair, and the parts of it that do not depend on the method."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..pairs.pair_set import Pair
from ..pairs.words import jaccard, word_jaccard

if TYPE_CHECKING:
    from ..models.networks import Network

Records = NDArray[Any]

# Part of the stored and cached format. A NaN score is an abstention.
RECORD = np.dtype(
    [
        ("score", "<f4"),
        ("forward", "<f4"),
        ("backward", "<f4"),
        ("jaccard", "<f4"),
        ("truncated", "?"),
        ("unknown_tokens", "?"),
    ]
)


def _blank_records(count: int) -> Records:
    return np.array([(np.nan, np.nan, np.nan, np.nan, False, False)] * count, dtype=RECORD)


def in_blocks(pairs: Sequence[Pair], size: int) -> Iterator[tuple[int, Sequence[Pair]]]:
    """Runs of at most `size` pairs, each with the position of its first."""
    return ((start, pairs[start : start + size]) for start in range(0, len(pairs), size))


def distinct_texts(pairs: Sequence[Pair]) -> tuple[list[str], NDArray[np.intp]]:
    """Each text once, and for each pair the positions of its two texts in that list."""
    position: dict[str, int] = {}
    index = [[position.setdefault(text, len(position)) for text in pair] for pair in pairs]
    return list(position), np.array(index, dtype=np.intp).reshape(-1, 2)


def word_records(pairs: Sequence[Pair]) -> Records:
    """Records with no score yet, for a method that has no tokens: the overlap is that of the words."""
    records = _blank_records(len(pairs))
    records["jaccard"] = [word_jaccard(a, b) for a, b in pairs]
    return records


def token_records(network: "Network", prefix: str, pairs: Sequence[Pair]) -> Records:
    """Records with all that the tokenizer decides, and no score yet."""
    records, together = _blank_records(len(pairs)), network.reads_pairs
    for start, some in in_blocks(pairs, 1000):
        texts, index = distinct_texts(some)
        *ids, prefix_ids = network.token_ids([*texts, prefix.strip()])
        room = network.room - len(prefix_ids)
        sides = [(ids[a], ids[b]) for a, b in index.tolist()]
        part = records[start : start + len(some)]
        part["jaccard"] = [jaccard(a, b) for a, b in sides]
        part["truncated"] = [(len(a) + len(b) if together else max(len(a), len(b))) > room for a, b in sides]
        part["unknown_tokens"] = [network.unknown_id in a or network.unknown_id in b for a, b in sides]
    return records
