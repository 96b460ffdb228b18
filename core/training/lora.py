"""Make a copy of a model trainable through a small update, and read that update back as an adapter."""

import torch
from torch import nn

RANK = 32


class LowRank(nn.Module):
    """A frozen linear layer plus a trainable `up @ down`, which starts at zero."""

    def __init__(self, base: nn.Linear, generator: torch.Generator) -> None:
        super().__init__()
        self.base = base
        rank = min(RANK, base.in_features, base.out_features)
        down = torch.randn(rank, base.in_features, generator=generator) / base.in_features**0.5
        self.down = nn.Parameter(down.to(base.weight))
        self.up = nn.Parameter(base.weight.new_zeros(base.out_features, rank))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        """The frozen weight plus its update."""
        rows = inputs.reshape(-1, inputs.shape[-1])
        outputs: torch.Tensor = self.base(rows)
        return outputs.addmm_(rows @ self.down.T, self.up.T).view(*inputs.shape[:-1], -1)


class Update:
    """Rewires `encoder` for training. Word embeddings stay frozen, so unseen words behave like seen ones."""

    def __init__(self, encoder: nn.Module, seed: int) -> None:
        encoder.requires_grad_(False)
        generator = torch.Generator().manual_seed(seed)
        self.layers: dict[str, LowRank] = {}
        self.direct: dict[str, nn.Parameter] = {}
        for name, module in list(encoder.named_modules()):
            if isinstance(module, nn.Linear) and not name.startswith("pooler"):
                self.layers[f"{name}.weight"] = LowRank(module, generator)
                encoder.set_submodule(name, self.layers[f"{name}.weight"])
            elif isinstance(module, nn.LayerNorm) or name.endswith(("position_embeddings", "attention_bias")):
                self.direct.update(module.named_parameters(prefix=name))
        self._initial = {name: parameter.clone() for name, parameter in self.direct.items()}
        for parameter in self.direct.values():
            parameter.requires_grad_(True)

    def factors(self) -> list[nn.Parameter]:
        """The low-rank matrices."""
        return [factor for layer in self.layers.values() for factor in (layer.up, layer.down)]

    def adapter(self) -> dict[str, torch.Tensor]:
        """What has been learned so far, in the format that `apply_adapter` reads."""
        tensors = {f"{name}.delta": value - self._initial[name] for name, value in self.direct.items()}
        for name, layer in self.layers.items():
            tensors |= {f"{name}.up": layer.up, f"{name}.down": layer.down}
        return {key: tensor.detach().to("cpu", torch.float16).contiguous() for key, tensor in tensors.items()}
