"""Scoring by a cross-encoder, which reads both texts together and is not symmetric."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..models.loading import cross_encoder
from ..models.memo import Batches, remember
from ..pairs.pair_set import Pair
from .scorer import Records, Scorer, in_blocks, token_records

if TYPE_CHECKING:
    from ..models.networks import Network


class CrossScorer(Scorer):
    """An NLI model scores the lower of its two entailments. Any other scores A to B, as it is deployed."""

    block = 2000

    def one_way(self, pairs: Sequence[Pair], *, storable: bool = False) -> NDArray[np.float32]:
        def compute(missing: list[Pair]) -> Batches:
            for positions, scores in cross_encoder(self.spec).predict(
                missing, raw=self.spec.scale == "logit"
            ):
                yield positions, [score.tobytes() for score in scores]

        rows = remember(self.spec, "readings", pairs, compute, storable=storable)
        return np.frombuffer(b"".join(rows), dtype=np.float32)

    def inferences(self, pairs: Sequence[Pair]) -> NDArray[np.float32]:
        """Shape (pairs, directions, 2): an NLI model's entailment and contradiction, A to B and B to A."""

        def compute(missing: list[Pair]) -> Batches:
            for positions, chances in cross_encoder(self.spec).infer(missing):
                yield positions, [row.tobytes() for row in chances]

        both = [one for a, b in pairs for one in ((a, b), (b, a))]
        rows = remember(self.spec, "inferences", both, compute, doing="reading both ways")
        return np.frombuffer(b"".join(rows), dtype=np.float32).reshape(-1, 2, 2)

    def blind_spots(self, pairs: Sequence[Pair]) -> list[str]:
        """For each pair, what hides its difference from the model: "length", "characters" or nothing."""

        def blind_spot(model: "Network", a: list[int], b: list[int], own: list[int]) -> bytes:
            if len(a) + len(b) > model.limit - model.special_tokens(pair=True):
                return b"length"
            return b"characters" if a == b or model.unknown_id in own else b""

        def compute(missing: list[Pair]) -> Batches:
            model = cross_encoder(self.spec)
            for start, some in in_blocks(missing, self.block):
                texts = [text for a, b in some for text in (a, b, " ".join({*a.split()} ^ {*b.split()}))]
                ids = model.token_ids(texts)
                spots = [blind_spot(model, *ids[at : at + 3]) for at in range(0, len(ids), 3)]
                yield range(start, start + len(some)), spots

        found = remember(self.spec, "blind spots", pairs, compute, doing="checking lengths")
        return [value.decode() for value in found]

    def compute(self, pairs: Sequence[Pair]) -> Records:
        forward, backward = self.one_way([*pairs, *((b, a) for a, b in pairs)]).reshape(2, -1)
        records = token_records(cross_encoder(self.spec), self.spec, pairs)
        records["forward"], records["backward"] = forward, backward
        records["score"] = np.minimum(forward, backward) if self.spec.scale == "entailment" else forward
        return records
