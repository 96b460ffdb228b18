"""The protocol that every scoring method follows: pairs in, one record a pair out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..models.memo import Batches, remember
from ..models.registry import ModelSpec
from ..pairs.pair_set import Pair
from ..pairs.words import jaccard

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


def blank_records(count: int) -> Records:
    return np.array([(np.nan, np.nan, np.nan, np.nan, False, False)] * count, dtype=RECORD)


@dataclass(frozen=True)
class Scorer:
    """Subclasses give `compute`, for pairs that are neither stored nor cached."""

    spec: ModelSpec
    block = 20_000
    """How many pairs `compute` gets at a time. Each finished block is cached."""

    def compute(self, pairs: Sequence[Pair]) -> Records:
        raise NotImplementedError

    def obstacle(self) -> str | None:
        """What must be installed before it can run, if anything."""
        return None

    def bytes_per_sentence(self, texts: Sequence[str]) -> float:
        """What an index must keep for a text. Here, the text itself."""
        return float(np.mean([len(text.encode()) for text in texts]))

    def measure(self, pairs: Sequence[Pair]) -> Records:
        def blocks(missing: list[Pair]) -> Batches:
            for start, some in in_blocks(missing, self.block):
                yield range(start, start + len(some)), [record.tobytes() for record in self.compute(some)]

        return np.frombuffer(bytearray().join(remember(self.spec, "pairs", pairs, blocks)), dtype=RECORD)


def in_blocks(pairs: Sequence[Pair], size: int) -> Iterator[tuple[int, Sequence[Pair]]]:
    return ((start, pairs[start : start + size]) for start in range(0, len(pairs), size))


def distinct_texts(pairs: Sequence[Pair]) -> tuple[list[str], NDArray[np.intp]]:
    """Each text once, and for each pair the positions of its two texts in that list."""
    position: dict[str, int] = {}
    index = [[position.setdefault(text, len(position)) for text in pair] for pair in pairs]
    return list(position), np.array(index, dtype=np.intp).reshape(-1, 2)


def token_records(network: "Network", spec: ModelSpec, pairs: Sequence[Pair]) -> Records:
    """Records with all that the tokenizer decides, and no score yet."""
    together = spec.method == "cross-encoder"
    records = blank_records(len(pairs))
    for start, some in in_blocks(pairs, 1000):
        texts, index = distinct_texts(some)
        *ids, prefix = network.token_ids([*texts, spec.prefix.strip()])
        room = network.limit - network.special_tokens(pair=together) - len(prefix)
        sides = [(ids[a], ids[b]) for a, b in index.tolist()]
        part = records[start : start + len(some)]
        part["jaccard"] = [jaccard(a, b) for a, b in sides]
        part["truncated"] = [(len(a) + len(b) if together else max(len(a), len(b))) > room for a, b in sides]
        part["unknown_tokens"] = [network.unknown_id in a or network.unknown_id in b for a, b in sides]
    return records
