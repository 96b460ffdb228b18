"""The small weight files that swaplens trains: safetensors, marked with a format version."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..config import DATA

if TYPE_CHECKING:
    from torch import Tensor

FORMAT = 1


@cache
def weights_digest(name: str) -> str:
    """A hash of a file under data/, for keys."""
    return hashlib.sha256((DATA / name).read_bytes()).hexdigest()[:16]


def read_weights(name: str) -> dict[str, Tensor]:
    """A file under data/."""
    from safetensors.torch import load_file

    return load_file(DATA / name)


def write_weights(tensors: dict[str, Tensor], path: Path) -> None:
    """Save the tensors with the format's version."""
    from safetensors.torch import save_file

    save_file(tensors, path, metadata={"swaplens_format": str(FORMAT)})
