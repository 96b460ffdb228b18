"""`swaplens export`: a model as a folder that sentence-transformers loads with nothing of ours."""

import copy
import json
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ..config import library_versions
from ..errors import InputError
from ..models.registry import ModelSpec
from ..models.weights import FORMAT
from ..scoring.facts import revision
from ..scoring.scorer import Can, Scorer, get_scorer
from .folder import RECORD, check_target, replacing


def save_with_prompts(model: Any, spec: ModelSpec, folder: Path) -> None:
    """Save a loaded model, with the registry's prefixes as prompts of its own. This changes `model`."""
    prompts = {"query": spec.query_prefix, "document": spec.document_prefix}
    if spec.prefix != model.prompts.get(model.default_prompt_name, ""):
        prompts["similarity"], model.default_prompt_name = spec.prefix, "similarity"
    model.prompts |= {name: text for name, text in prompts.items() if text}
    model.save(str(folder), create_model_card=False)


def _check(model: Scorer, out: Path) -> None:
    if not model.runs_here:
        raise InputError(f"{model.name} does not run on this machine, so there are no weights to export.")
    if not model.can(Can.TOKENS):
        raise InputError(f"{model.name} is not a single network, so it cannot be exported.")
    if not model.spec.base or type(model) is type(get_scorer(model.spec.base)) or model.library_setup:
        if out.is_dir() and any(out.iterdir()) and not _exported_files(out):
            raise InputError(f"{out} is not empty, and is not an earlier export. Choose another.", "out")
        return check_target(out)
    raise InputError(
        f"{model.name} is a method that sentence-transformers lacks, so it cannot be exported. "
        f"The model under it can: {model.spec.base}."
    )


def _exported_files(folder: Path) -> set[Path]:
    """Those of the folder's files that an earlier export wrote. Empty if it is no export."""
    try:
        written = set(json.loads((folder / RECORD).read_bytes())["exported_files"])
    except (OSError, ValueError, KeyError, TypeError):
        return set()
    return {entry for entry in folder.iterdir() if entry.name in written}


def export(model: Scorer, out: Path, card: Callable[[Scorer], str]) -> None:
    """Write the model to `out`, with any adapter merged in, and the README that `card` makes."""
    _check(model, out)
    library = copy.deepcopy(model.network().model)
    if set_up := model.library_setup:
        set_up(library)
    record = {"swaplens_format": FORMAT, "exported": model.name, "base_revision": revision(model)}
    earlier = _exported_files(out)
    with replacing(out) as draft:
        save_with_prompts(library, model.spec, draft)
        (draft / "README.md").write_text(card(model), encoding="utf-8")
        written = sorted(entry.name for entry in draft.iterdir())
        noted = json.dumps(record | {"exported_files": written, "libraries": library_versions()}, indent=1)
        (draft / RECORD).write_text(noted, encoding="utf-8")
    _remove(entry for entry in earlier if entry.name not in written)


def _remove(leftovers: Iterable[Path]) -> None:
    """The library would read an earlier export's chat template or vocabulary as this model's."""
    for entry in leftovers:
        try:
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        except OSError as error:
            raise InputError(f"{entry} is left from an earlier export, and cannot be removed.") from error
