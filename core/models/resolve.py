"""From what a user calls a model to what is known about it."""

import os
from pathlib import Path

from ..errors import ModelUnavailable
from . import hub, vector_file
from .addresses import parse_address
from .described import from_files
from .registry import ModelSpec, registered, registry


def _vector_file(name: str) -> ModelSpec:
    try:
        revision = vector_file.stamp(Path(name).expanduser().resolve())
    except (OSError, ValueError, RuntimeError):
        raise ModelUnavailable(f"There is no file of vectors at {name}.") from None
    return ModelSpec(name, "vector file", "unknown task", revision=revision, language="")


def _endpoint(name: str) -> ModelSpec:
    return ModelSpec(name, "endpoint", "unknown task", title=parse_address(name).title, language="")


def resolve(model: str) -> ModelSpec:
    """Turn a registry name, a folder, a hub id, a file of vectors or NAME@URL into a spec of that name.

    A model outside the registry is described by its own files, so it is downloaded first. After a `#`
    comes the class of a cross-encoder that means the same.
    """
    if model in registry():
        return registry()[model]
    folder = hub.as_folder(model)
    if folder is None and (spec := registered(model)):
        return spec
    is_file = os.path.isfile(Path(model))  # noqa: PTH113  (Path.is_file raises on a long name.)
    if not folder and (is_file or "://" not in model) and Path(model).suffix.lower() in vector_file.READERS:
        return _vector_file(model)
    source, _, same_class = (model, "", "") if folder else model.partition("#")
    folder = hub.as_folder(source)
    if folder is None and ("://" in model or "@" in model) and not is_file:
        return _endpoint(model)
    if folder is None and not hub.is_hub_id(source):
        raise ModelUnavailable(
            f"{model!r} is not a registry name, a folder or a hub id (owner/name), nor a .parquet or .jsonl "
            f"file of vectors. The registry has: {', '.join(registry())}."
        )
    return from_files(model, str(folder or source), same_class)
