"""Which class runs each `method` of the registry."""

from ..errors import InputError
from ..models.registry import ModelSpec
from .alignment import AlignmentScorer
from .cascade import CascadeScorer
from .cross import CrossScorer
from .embedding import EmbeddingScorer
from .overlap import OverlapScorer
from .pooling import AttentionScorer, PoolingScorer
from .role_sets import RoleSetScorer
from .scorer import Scorer

METHODS: dict[str, type[Scorer]] = {
    "bi-encoder": EmbeddingScorer,
    "cross-encoder": CrossScorer,
    "overlap": OverlapScorer,
    "pooling": PoolingScorer,
    "attention": AttentionScorer,
    "alignment": AlignmentScorer,
    "roles": RoleSetScorer,
    "cascade": CascadeScorer,
}


def scorer(spec: ModelSpec) -> Scorer:
    return METHODS[spec.method](spec)


def embedder(spec: ModelSpec) -> EmbeddingScorer:
    found = scorer(spec)
    if not isinstance(found, EmbeddingScorer):
        raise InputError(f"{spec.name} gives no sentence vectors. Choose a bi-encoder.")
    return found
