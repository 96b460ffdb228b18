"""Training the query of attention pooling (§10.2) on a frozen encoder. Run it as a module."""

import torch
from torch.nn.functional import cosine_similarity, normalize, softplus

from ..config import DATA
from ..models.loading import bi_encoder
from ..models.registry import ModelSpec, registry
from ..models.weights import write_weights
from .corpus import training_families

FAMILIES = 3000
STEPS = 600
BATCH = 128
SHARPNESS = 20
FIDELITY = 1.0
"""The weight of staying close to the mean. Without it the query attends to one token and drops the rest."""


def fit_query(
    spec: ModelSpec, *, seed: int = 0, families: int = FAMILIES, steps: int = STEPS
) -> torch.Tensor:
    """Starts from zero, which is mean pooling, and learns to rank a rewording above a swap."""
    contrasts = [family for family in training_families(families, seed) if family.different[1:]]
    texts = [text for family in contrasts for text in (*family.same[:2], family.different[0])]
    tokens = [torch.tensor(vectors) for vectors in bi_encoder(spec).token_vectors(texts, spec.prefix)]
    query = torch.zeros(tokens[0].shape[1], requires_grad=True)
    optimiser, random = torch.optim.Adam([query], lr=0.01), torch.Generator().manual_seed(seed)
    for _ in range(steps):
        drawn = torch.randint(len(contrasts), (BATCH,), generator=random).tolist()
        batch = torch.nn.utils.rnn.pad_sequence(
            [tokens[3 * n + k] for n in drawn for k in range(3)], batch_first=True
        )
        weights = (batch @ query).masked_fill(~batch.any(dim=2), -torch.inf).softmax(dim=1)
        pooled = normalize(torch.einsum("bt,btd->bd", weights, batch), dim=1)
        anchor, same, different = pooled.view(BATCH, 3, -1).unbind(dim=1)
        ranking = softplus(SHARPNESS * (anchor * (different - same)).sum(dim=1)).mean()
        drift = 1 - cosine_similarity(pooled, batch.sum(dim=1)).mean()
        optimiser.zero_grad()
        (ranking + FIDELITY * drift).backward()
        optimiser.step()
    return query.detach()


if __name__ == "__main__":
    entry = registry()["minilm-attention"]
    write_weights({"query": fit_query(registry()[entry.base])}, DATA / entry.weights)
