"""Teach a bi-encoder who does what to whom, with its architecture and pooling unchanged."""

import copy
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import torch
from sentence_transformers import SentenceTransformer

from ..models.adapter import apply_adapter
from .batches import Batch, batches
from .embedding import Vectors, base_vectors, embed
from .lora import Update
from .loss import anchored_texts, loss
from .muon import Muon

STEPS = 1200
FACTOR_RATE = 4e-4
DIRECT_RATE = 5e-4
WARM_UP = 0.03
COOL_DOWN = 0.6
STEPS_PER_BASE_PASS = 16
KEPT = 0.8
"""The share of the update that is kept. Stepping back toward the base sheds more damage than skill."""


def fit(
    model: SentenceTransformer,
    *,
    seed: int,
    steps: int = STEPS,
    prefix: str = "",
    pairs: Sequence[tuple[str, str, bool]] = (),
    progress: Callable[[int, int], None] | None = None,
) -> dict[str, torch.Tensor]:
    """Train, merge the update into `model`, and return it as an adapter.

    `pairs` are the user's own (text_a, text_b, same), mixed into every step. `progress` is called with the
    steps done and the steps in all. A copy is trained, so an interrupted run leaves `model` as it was.
    """
    if steps < 1:
        raise ValueError(f"Training needs at least one step, not {steps}.")
    # Dropout stays off: its noise is larger than the difference that a swap makes at first.
    student = copy.deepcopy(model.eval()).float().requires_grad_(False)
    update = Update(_encoder(student), seed)
    factors, direct = update.factors(), list(update.direct.values())
    muon, adam = Muon(factors), torch.optim.Adam(direct, betas=(0.9, 0.98))
    for step, (batch, base) in enumerate(_with_base_vectors(batches(steps, seed, pairs), model, prefix)):
        torch.autograd.backward(loss(batch, embed(student, batch.texts(), prefix), base))
        torch.nn.utils.clip_grad_norm_([*factors, *direct], 1.0)
        scale = min(1.0, (step + 1) / (WARM_UP * steps), (steps - step) / (COOL_DOWN * steps))
        muon.step(FACTOR_RATE * scale)
        adam.param_groups[0]["lr"] = DIRECT_RATE * scale
        adam.step()
        adam.zero_grad()
        if progress:
            progress(step + 1, steps)
    adapter = {
        key: tensor if key.endswith(".down") else (tensor.float() * KEPT).half()
        for key, tensor in update.adapter().items()
    }
    apply_adapter(_encoder(model), adapter)
    return adapter


def _encoder(model: SentenceTransformer) -> torch.nn.Module:
    encoder = getattr(model[0], "auto_model", None)
    if not isinstance(encoder, torch.nn.Module):
        raise ValueError("Only a model that starts with a transformer can be trained.")
    return encoder


def _with_base_vectors(
    stream: Iterator[Batch], model: SentenceTransformer, prefix: str
) -> Iterator[tuple[Batch, Vectors]]:
    """Encode for several steps at once, which needs less padding, and never the same text twice."""
    known: Vectors = {}
    while group := list(islice(stream, STEPS_PER_BASE_PASS)):
        if texts := [text for batch in group for text in anchored_texts(batch) if text not in known]:
            known |= base_vectors(model, texts, prefix)
        for batch in group:
            yield batch, known
