"""The Muon optimiser, for thin matrices on a CPU."""

from collections.abc import Mapping

import torch

MOMENTUM = 0.9


class Muon:
    """Momentum whose steps are made orthogonal, so that rare patterns are learned as fast as common ones.

    `torch.optim.Muon` iterates in bfloat16, which most CPUs emulate slowly. For a thin matrix the exact
    answer is cheap: one eigendecomposition the size of the rank.
    """

    def __init__(self, parameters: Mapping[torch.nn.Parameter, torch.Tensor | None]) -> None:
        """A parameter may come with a matrix that whitens its inputs, and then steps in that space."""
        self._state = [(one, torch.zeros_like(one), whitening) for one, whitening in parameters.items()]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """Move each weight by about `rate`, and clear the gradients."""
        for parameter, momentum, whitening in self._state:
            if parameter.grad is None:
                continue
            momentum.lerp_(parameter.grad, 1 - MOMENTUM)
            ahead = parameter.grad.lerp_(momentum, MOMENTUM)
            direction = (
                _orthogonalise(ahead) if whitening is None else _orthogonalise(ahead @ whitening) @ whitening
            )
            parameter.sub_(direction, alpha=rate * max(parameter.shape) ** 0.5)
            parameter.grad = None


def _orthogonalise(matrix: torch.Tensor) -> torch.Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalise(matrix.T).T
    values, vectors = torch.linalg.eigh(matrix @ matrix.T)
    scales = (values.clamp(min=0) + 1e-5 * values[-1] + 1e-20).rsqrt()
    result: torch.Tensor = (vectors * scales) @ vectors.T @ matrix
    return result
