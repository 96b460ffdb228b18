"""What training asks of the vectors: follow the meaning, and otherwise stay where they were."""

from collections.abc import Iterable

import torch
from torch.nn.functional import normalize, relu, softplus

from .batches import Batch
from .embedding import Vectors

TEMPERATURE = 0.05
MARGIN = 0.1
SWAP_CEILING = 0.75
SWAP_FLOOR = 0.65
RANKING_WEIGHT = 2.0
FLOOR_WEIGHT = 0.5
CEILING_WEIGHT = 1.0
SAME_WEIGHT = 0.3
HARMLESS_WEIGHT = 2.0
CENTRE_WEIGHT = 1.5
GENERAL_WEIGHT = 1.0
PASSAGE_WEIGHT = 5.0
QUERY_WEIGHT = 2.0
NEAR_WEIGHT = 5.0
FIRST_HOLD = 0.1
"""The share of their weight that the holds start with. With all of it at once, no roles are learned."""
FULL_HOLD_AT = 0.5
"""The share of the run after which they have all of it."""


def loss(batch: Batch, new: Vectors, base: Vectors, done: float) -> torch.Tensor:
    """From the vectors being trained and the base model's, when the share `done` of the run is behind."""
    total: torch.Tensor = FIRST_HOLD ** max(0, 1 - done / FULL_HOLD_AT) * _drift(batch, new, base)
    families = len(batch.contrasts) + len(batch.harmless)
    for texts in batch.contrasts:
        total = total + _contrast(_stack(new, texts), _stack(base, texts)) / families
    for first, second in batch.harmless:
        apart = 1 - new[first] @ new[second]
        total = total + (HARMLESS_WEIGHT * apart + GENERAL_WEIGHT * (1 - new[first] @ base[first])) / families
    for first, second, is_same in batch.labelled:
        cosine = new[first] @ new[second]
        error = relu(0.95 - cosine if is_same else cosine - SWAP_CEILING)
        total = total + (error + _moved([first, second], new, base) / 4) / len(batch.labelled)
    return total


def _contrast(vectors: torch.Tensor, base: torch.Tensor) -> torch.Tensor:
    """Of a sentence, its rewording, and the twin of each: rank rewordings above twins.

    Holding the midpoint of two twins, not each vector, leaves them free to part while their topic stays put.
    The floor stops easy swaps from parting further than they need, which would crowd out the topic.
    """
    cosines = vectors @ vectors.T
    same, twins = cosines[[0, 2], [1, 3]], cosines[[0, 1], [2, 3]]
    different = torch.cat([twins, cosines[[0, 1], [3, 2]]])
    ranking = TEMPERATURE * softplus((different[:, None] - same + MARGIN) / TEMPERATURE).mean()
    centre, old_centre = (normalize(one[0] + one[2], dim=0) for one in (vectors, base))
    return (
        RANKING_WEIGHT * ranking
        + CEILING_WEIGHT * relu(twins - SWAP_CEILING).mean()
        + FLOOR_WEIGHT * relu(SWAP_FLOOR - twins).mean()
        + SAME_WEIGHT * (1 - same).mean()
        + CENTRE_WEIGHT * (1 - centre @ old_centre)
    )


def _drift(batch: Batch, new: Vectors, base: Vectors) -> torch.Tensor:
    """How far passages have moved, and queries, ordinary texts, and the similarities of related ones."""
    near, old_near = _stack(new, batch.near), _stack(base, batch.near)
    return (
        PASSAGE_WEIGHT * _moved(batch.passages, new, base)
        + QUERY_WEIGHT * _moved(batch.queries, new, base)
        + GENERAL_WEIGHT * _moved(batch.general + batch.near, new, base)
        + NEAR_WEIGHT * (near @ near.T - old_near @ old_near.T).square().mean()
    )


def _moved(texts: list[str], new: Vectors, base: Vectors) -> torch.Tensor:
    return 1 - (_stack(new, texts) * _stack(base, texts)).sum(dim=1).mean()


def _stack(vectors: Vectors, texts: Iterable[str]) -> torch.Tensor:
    return torch.stack([vectors[text] for text in texts])
