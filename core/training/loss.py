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
FLOOR_WEIGHT = 0.5
CEILING_WEIGHT = 1.0
SAME_WEIGHT = 0.3
HARMLESS_WEIGHT = 2.0
CENTRE_WEIGHT = 1.5
GENERAL_WEIGHT = 0.5
SIMILARITY_WEIGHT = 20.0
NEIGHBOUR_WEIGHT = 5.0


def anchored_texts(batch: Batch) -> list[str]:
    """The texts whose base vectors `loss` needs."""
    return [
        *(text for sentence, _, twin, _ in batch.contrasts for text in (sentence, twin)),
        *(sentence for sentence, _ in batch.harmless),
        *batch.general,
        *batch.neighbours,
        *(text for pair in batch.labelled for text in pair[:2]),
    ]


def loss(batch: Batch, new: Vectors, base: Vectors) -> torch.Tensor:
    """The loss of one step, from the vectors being trained and the base model's."""
    total = _drift(batch, new, base)
    families = len(batch.contrasts) + len(batch.harmless)
    for texts in batch.contrasts:
        total = total + _contrast(texts, new, base) / families
    for first, second in batch.harmless:
        apart = 1 - new[first] @ new[second]
        total = total + (HARMLESS_WEIGHT * apart + GENERAL_WEIGHT * (1 - new[first] @ base[first])) / families
    for first, second, same in batch.labelled:
        cosine = new[first] @ new[second]
        error = relu(0.95 - cosine) if same else relu(cosine - SWAP_CEILING)
        moved = 1 - (new[first] @ base[first] + new[second] @ base[second]) / 2
        total = total + (error + GENERAL_WEIGHT * moved / 2) / len(batch.labelled)
    return total


def _contrast(texts: tuple[str, str, str, str], new: Vectors, base: Vectors) -> torch.Tensor:
    """Rank rewordings above twins, and keep the midpoint of a sentence and its twin where it was.

    Holding the midpoint, not each vector, leaves the two free to part while their topic stays put.
    The floor stops easy swaps from parting further than they need, which would crowd out the topic.
    """
    vectors = _stack(new, texts)
    cosines = vectors @ vectors.T
    same = cosines[[0, 2], [1, 3]]
    twins = cosines[[0, 1], [2, 3]]
    different = torch.cat([twins, cosines[[0, 1], [3, 2]]])
    ranking = TEMPERATURE * softplus((different[:, None] - same + MARGIN) / TEMPERATURE).mean()
    centre = normalize(vectors[0] + vectors[2], dim=0) @ normalize(base[texts[0]] + base[texts[2]], dim=0)
    return (
        2 * ranking
        + CEILING_WEIGHT * relu(twins - SWAP_CEILING).mean()
        + FLOOR_WEIGHT * relu(SWAP_FLOOR - twins).mean()
        + SAME_WEIGHT * (1 - same).mean()
        + CENTRE_WEIGHT * (1 - centre)
    )


def _drift(batch: Batch, new: Vectors, base: Vectors) -> torch.Tensor:
    """How far general sentences have moved, and how far the similarities between sentences have."""
    general = batch.general + batch.neighbours
    moved = 1 - (_stack(new, general) * _stack(base, general)).sum(dim=1).mean()
    anchors = [group[0] for group in (*batch.contrasts, *batch.harmless)]
    return (
        GENERAL_WEIGHT * moved
        + SIMILARITY_WEIGHT * _distortion(general + anchors, new, base)
        + NEIGHBOUR_WEIGHT * _distortion(batch.neighbours, new, base)
    )


def _distortion(texts: list[str], new: Vectors, base: Vectors) -> torch.Tensor:
    now, before = _stack(new, texts), _stack(base, texts)
    return (now @ now.T - before @ before.T).square().mean()


def _stack(vectors: Vectors, texts: Iterable[str]) -> torch.Tensor:
    return torch.stack([vectors[text] for text in texts])
