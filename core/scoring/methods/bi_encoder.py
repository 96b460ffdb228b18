"""A sentence-transformers model with its own pooling."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ...models.loading import bi_encoder
from ..scorer import Can
from ..vectors import Vectors, VectorScorer, unit

if TYPE_CHECKING:
    from ...models.batching import Features
    from ...models.networks import BiEncoder


class BiEncoderScorer(VectorScorer, method="bi-encoder"):
    """The cosine of the model's own sentence vectors."""

    capabilities = Can.VECTORS | Can.TOKENS | Can.LAYERS
    handles_padding = True

    @property
    def settings(self) -> str:
        """With the route that its texts take, if they take one."""
        return super().settings + (f" as {self.spec.route}" if self.spec.route else "")

    def network(self) -> BiEncoder:
        """The loaded model."""
        return bi_encoder(self.spec)

    def pool(self, outputs: Features) -> Vectors:
        """A vector for each text of a batch, from the network's outputs."""
        return np.asarray(outputs["sentence_embedding"].numpy())

    def embed(self, texts: Sequence[str]) -> Iterator[tuple[list[int], Vectors]]:
        """Run the network, and pool each batch."""
        return self.network().encode(
            texts,
            self.spec.prefix,
            lambda outputs: unit(self.pool(outputs)),
            pad=self.handles_padding,
            route=self.spec.route,
        )


class RouterScorer(BiEncoderScorer, method="router"):
    """A bi-encoder with a network for each route, and so with no one stack of layers to show or train."""

    capabilities = Can.VECTORS | Can.TOKENS
