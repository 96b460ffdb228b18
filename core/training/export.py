"""`swaplens export`: a model as a folder that sentence-transformers loads with nothing of ours."""

import copy
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..config import library_versions
from ..errors import InputError
from ..models.registry import ModelSpec
from ..models.weights import FORMAT
from ..scoring.facts import revision
from ..scoring.scorer import Can, Scorer
from .folder import RECORD, check_target, replacing

_LIBRARY_POOLINGS = {"cls": "cls", "max": "max", "position-weighted": "weightedmean"}


def save_with_prompts(model: Any, spec: ModelSpec, folder: Path) -> None:
    """Save a loaded model, with the registry's prefixes as prompts of its own. This changes `model`."""
    prompts = {"query": spec.query_prefix, "document": spec.document_prefix}
    if spec.prefix != model.prompts.get(model.default_prompt_name, ""):
        prompts["similarity"], model.default_prompt_name = spec.prefix, "similarity"
    model.prompts |= {name: text for name, text in prompts.items() if text}
    model.save(str(folder), create_model_card=False)


def _check(model: Scorer, out: Path) -> None:
    if not model.can(Can.TOKENS):
        raise InputError(f"{model.name} has no weights on this machine, so there is nothing to export.")
    if not model.spec.base or model.spec.adapter or model.spec.pooling in _LIBRARY_POOLINGS:
        if out.is_dir() and any(out.iterdir()) and not _is_export(out):
            raise InputError(f"{out} is not empty, and is not an earlier export. Choose another.", "out")
        return check_target(out)
    raise InputError(
        f"{model.name} is a method that sentence-transformers lacks, so it cannot be exported. "
        f"The model under it can: {model.spec.base}."
    )


def _is_export(folder: Path) -> bool:
    return (folder / RECORD).is_file() and b'"exported"' in (folder / RECORD).read_bytes()


def export(model: Scorer, out: Path, card: Callable[[Scorer], str]) -> None:
    """Write the model to `out`, with any adapter merged in, and the README that `card` makes."""
    _check(model, out)
    library = copy.deepcopy(model.network().model)
    if model.variant_of:
        library[1].pooling_mode = _LIBRARY_POOLINGS[model.spec.pooling]
    record = {"swaplens_format": FORMAT, "exported": model.name, "base_revision": revision(model)}
    with replacing(out) as draft:
        save_with_prompts(library, model.spec, draft)
        noted = json.dumps(record | {"libraries": library_versions()}, indent=1)
        (draft / RECORD).write_text(noted, encoding="utf-8")
        (draft / "README.md").write_text(card(model), encoding="utf-8")
