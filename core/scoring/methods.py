"""Which class runs each `method` of the registry."""

from ..errors import InputError
from ..models.registry import ModelSpec
from .cross import CrossScorer
from .embedding import EmbeddingScorer
from .overlap import OverlapScorer
from .scorer import Scorer

METHODS: dict[str, type[Scorer]] = {
    "bi-encoder": EmbeddingScorer,
    "cross-encoder": CrossScorer,
    "overlap": OverlapScorer,
}


def scorer(spec: ModelSpec) -> Scorer:
    return METHODS[spec.method](spec)


def embedder(spec: ModelSpec) -> EmbeddingScorer:
    found = scorer(spec)
    if not isinstance(found, EmbeddingScorer):
        raise InputError(f"{spec.name} gives no sentence vectors. Choose a bi-encoder.")
    return found
