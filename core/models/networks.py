"""A loaded bi-encoder or cross-encoder. Importing this module imports torch."""

import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from sentence_transformers import CrossEncoder, SentenceTransformer

from ..errors import ModelUnavailable
from ..pairs.pair_set import Pair
from . import batching
from .batching import Features

Result = TypeVar("Result")

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def open_model(kind: Any, folder: Path, trust_remote_code: bool) -> Any:
    """In float32 whatever the file holds: half precision moves scores by as much as a swap does."""
    return kind(
        str(folder),
        device="cpu",
        local_files_only=True,
        trust_remote_code=trust_remote_code,
        model_kwargs={"dtype": torch.float32},
    ).eval()


class Network:
    """What both kinds share: the model, its tokenizer and its limit."""

    reads_pairs = False

    def __init__(self, model: Any) -> None:
        self.model = model
        self.tokenizer = model.tokenizer
        self.limit: float = model.max_seq_length or float("inf")
        bare = not callable(self.tokenizer)
        self.room: float = self.limit - (
            0 if bare else self.tokenizer.num_special_tokens_to_add(self.reads_pairs)
        )
        """How many tokens of text fit beside the special ones."""
        self.bytes: int = sum(weight.numel() * weight.element_size() for weight in model.parameters())
        self.unknown_id: int | None = getattr(self.tokenizer, "unk_token_id", None)
        # A tokenizer keeps its padding and truncation settings between calls, so threads take turns.
        self._tokenising = threading.Lock()

    def token_ids(self, texts: Sequence[str]) -> list[list[int]]:
        """Each whole text's tokens, with no special tokens and no prefix."""
        with self._tokenising:
            if not callable(self.tokenizer):  # A static embedding model has a bare tokenizer.
                return [found.ids for found in self.tokenizer.encode_batch(texts, add_special_tokens=False)]
            ids: list[list[int]] = self.tokenizer(
                list(texts), add_special_tokens=False, return_attention_mask=False, verbose=False
            )["input_ids"]
            return ids

    def features(self, inputs: Sequence[str] | Sequence[Pair], prefix: str = "") -> Features:
        """One batch, tokenised and truncated as the library does it."""
        with self._tokenising:
            return dict(self.model.preprocess(list(inputs), prompt=prefix or None))


class BiEncoder(Network):
    """A network that reads one text at a time."""

    def __init__(self, folder: Path, trust_remote_code: bool) -> None:
        super().__init__(open_model(SentenceTransformer, folder, trust_remote_code))

    def encode(
        self, texts: Sequence[str], prefix: str, read: Callable[[Features], Result], *, pad: bool = False
    ) -> Iterator[tuple[list[int], Result]]:
        """Yield what `read` takes from each batch's outputs, with the positions of the batch's texts."""
        work = batching.batches(
            [len(text) for text in texts],
            lambda some: self.features([texts[i] for i in some], prefix),
            pad=pad,
        )
        return batching.run(work, lambda features: read(self.model(features)), texts=len(texts))

    def token_vectors(self, texts: Sequence[str], prefix: str) -> list[NDArray[np.float32]]:
        """Each text's last-layer vectors, special tokens included."""
        found: dict[int, NDArray[np.float32]] = {}
        for positions, tokens in self.encode(
            texts, prefix, lambda outputs: outputs["token_embeddings"].numpy()
        ):
            found.update(zip(positions, tokens, strict=True))
        return [found[position] for position in range(len(texts))]


class PairClassifier(Network):
    """A network that reads two texts together, and classifies them."""

    reads_pairs = True

    def __init__(self, folder: Path, trust_remote_code: bool) -> None:
        super().__init__(open_model(CrossEncoder, folder, trust_remote_code))
        self._positive = self._positive_class()

    def _positive_class(self) -> int | None:
        """The output that means a match. NLI models order their classes differently."""
        if self.model.num_labels == 1:
            return None
        labels = {index: str(label).lower() for index, label in self.model.config.id2label.items()}
        for index, label in labels.items():
            if label.startswith(("entail", "paraphrase", "duplicate", "equivalent")):
                return int(index)
        if len(labels) == 2:
            return 1
        raise ModelUnavailable(f"none of its classes ({', '.join(labels.values())}) is named entailment")

    def _run(
        self, pairs: Sequence[Pair], read: Callable[[torch.Tensor], torch.Tensor]
    ) -> Iterator[tuple[list[int], NDArray[np.float32]]]:
        def forward(features: Features) -> NDArray[np.float32]:
            return read(self.model(features)["scores"].reshape(len(features["input_ids"]), -1)).numpy()

        work = batching.batches(
            [len(a) + len(b) for a, b in pairs],
            lambda some: self.features([pairs[i] for i in some]),
            pad=True,
        )
        return batching.run(work, forward, texts=len(pairs))

    def predict(self, pairs: Sequence[Pair], *, raw: bool) -> Iterator[tuple[list[int], NDArray[np.float32]]]:
        """Yield scores for the pairs as given: a probability or, if `raw`, the logit."""
        if self._positive is not None:
            return self._run(pairs, lambda logits: logits.softmax(dim=1)[:, self._positive])
        return self._run(pairs, lambda logits: (logits if raw else logits.sigmoid())[:, 0])

    def infer(self, pairs: Sequence[Pair]) -> Iterator[tuple[list[int], NDArray[np.float32]]]:
        """Yield each pair's entailment and contradiction. The second is NaN if there is no such class."""
        labels = self.model.config.id2label.items()
        against = [int(index) for index, label in labels if str(label).lower().startswith("contradict")]

        def read(logits: torch.Tensor) -> torch.Tensor:
            chances = logits.softmax(dim=1)
            contradiction = chances[:, against[0]] if against else torch.full((len(chances),), torch.nan)
            return torch.stack([chances[:, self._positive], contradiction], dim=1)

        return self._run(pairs, read)
