"""Scoring by the cosine of two sentence vectors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..models.loading import bi_encoder
from ..models.memo import Batches, remember
from ..pairs.pair_set import Pair
from .scorer import Records, Scorer, distinct_texts, token_records

if TYPE_CHECKING:
    from ..models.batching import Features

Vectors = NDArray[np.float32]

_NOT_WORTH_CACHING = 8


def unit(vectors: NDArray[np.floating]) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


class EmbeddingScorer(Scorer):
    """A bi-encoder with its own pooling."""

    handles_padding = True

    def pool(self, outputs: Features) -> Vectors:
        return np.asarray(outputs["sentence_embedding"].numpy())

    def embed(self, texts: Sequence[str]) -> Iterator[tuple[list[int], Vectors]]:
        """Run the model, yielding unit vectors batch by batch."""
        return bi_encoder(self.spec).encode(
            texts, self.spec.prefix, lambda outputs: unit(self.pool(outputs)), pad=self.handles_padding
        )

    def vectors(self, texts: Sequence[str], *, storable: bool = False) -> Vectors:
        """A unit vector for each text, from the cache where it is there."""

        def compute(missing: list[tuple[str]]) -> Batches:
            for positions, vectors in self.embed([text for (text,) in missing]):
                yield positions, [vector.tobytes() for vector in vectors]

        items, worth = [(text,) for text in texts], len(texts) > _NOT_WORTH_CACHING
        rows = remember(self.spec, "sentences", items, compute, storable=storable, cacheable=worth)
        return np.frombuffer(b"".join(rows), dtype=np.float32).reshape(len(texts), -1)

    def bytes_per_sentence(self, texts: Sequence[str]) -> float:
        return self.vectors(texts[:1]).nbytes

    def with_prefix(self, prefix: str) -> EmbeddingScorer:
        return replace(self, spec=replace(self.spec, prefix=prefix))

    def compute(self, pairs: Sequence[Pair]) -> Records:
        texts, index = distinct_texts(pairs)
        vectors = self.vectors(texts)
        records = token_records(bi_encoder(self.spec), self.spec, pairs)
        records["score"] = np.einsum("ij,ij->i", vectors[index[:, 0]], vectors[index[:, 1]]).clip(-1, 1)
        return records
