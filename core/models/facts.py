"""What a model's own files say about it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..errors import NotMeasured
from . import hub
from .loading import network
from .memo import remember_json
from .policy import policy
from .registry import ModelSpec


@dataclass(frozen=True)
class Facts:
    revision: str
    architecture: str
    layers: int | None
    parameters: int
    dimensions: int | None
    tokenizer: str
    vocabulary: int
    pooling: str | None
    token_limit: int | None


def facts(spec: ModelSpec) -> Facts:
    def read() -> dict[str, Any]:
        loaded = network(spec)
        config = getattr(loaded.model.transformers_model, "config", None)
        backend = getattr(loaded.tokenizer, "backend_tokenizer", loaded.tokenizer)
        algorithm = type(getattr(backend, "model", backend)).__name__
        modes = [module.pooling_mode for module in loaded.model if hasattr(module, "pooling_mode")]
        embeds = spec.method != "cross-encoder"
        return {
            "revision": hub.revision(spec.source),
            "architecture": getattr(config, "model_type", "static"),
            "layers": getattr(config, "num_hidden_layers", None),
            "parameters": sum(weight.numel() for weight in loaded.model.parameters()),
            "dimensions": loaded.model.get_embedding_dimension() if embeds else None,
            "tokenizer": "SentencePiece" if algorithm == "Unigram" else algorithm,
            "vocabulary": len(loaded.tokenizer.get_vocab()),
            "pooling": str(modes[0]) if modes else None,
            "token_limit": int(loaded.limit) if loaded.limit < 1e9 else None,
        }

    return Facts(**remember_json(spec, "facts", [], read))


def revision(spec: ModelSpec) -> str | None:
    """Of the weights behind the results: the stored ones' if the model is not on this machine."""
    if not spec.source:
        return None
    with policy(live=False), suppress(NotMeasured):
        return hub.revision(spec.source) or facts(spec).revision
    return None
