"""Other ways to pool the same token vectors (§10.1 to §10.3)."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..models.weights import read_weights
from .embedding import EmbeddingScorer, Vectors

if TYPE_CHECKING:
    from ..models.batching import Features


def concatenated(tokens: Vectors) -> Vectors:
    """First and last are the text's own tokens. The special ones around them never change places."""
    words = tokens[:, 1:-1] if tokens.shape[1] > 2 else tokens
    return np.concatenate([tokens.mean(axis=1), tokens.max(axis=1), words[:, 0], words[:, -1]], axis=1)


def attended(tokens: Vectors, query: Vectors) -> Vectors:
    logits = tokens @ query
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(np.einsum("bt,btd->bd", weights / weights.sum(axis=1, keepdims=True), tokens))


# Each takes token vectors of shape (texts, tokens, dimensions), with no padding.
POOLINGS: dict[str, Callable[[Vectors], Vectors]] = {
    "cls": lambda tokens: tokens[:, 0],
    "max": lambda tokens: tokens.max(axis=1),
    "position-weighted": lambda tokens: np.average(tokens, axis=1, weights=np.arange(1, tokens.shape[1] + 1)),
    "concatenated": concatenated,
}


class PoolingScorer(EmbeddingScorer):
    handles_padding = False

    def pool(self, outputs: Features) -> Vectors:
        return POOLINGS[self.spec.pooling](outputs["token_embeddings"].numpy())


class AttentionScorer(PoolingScorer):
    """The query was trained on the frozen encoder, by `training.attention`."""

    @cached_property
    def query(self) -> Vectors:
        return np.asarray(read_weights(self.spec.weights)["query"].numpy())

    def pool(self, outputs: Features) -> Vectors:
        return attended(outputs["token_embeddings"].numpy(), self.query)
