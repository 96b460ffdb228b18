"""From what a user calls a model to what is known about it."""

from ..errors import ModelUnavailable
from . import hub
from .described import from_files
from .registry import ModelSpec, registered, registry


def resolve(model: str) -> ModelSpec:
    """Turn a registry name, a folder or a hub id into a spec that goes by the name given.

    A model outside the registry is described by its own files, so it is downloaded first. After a `#`
    comes the class of a cross-encoder that means the same.
    """
    if model in registry():
        return registry()[model]
    folder = hub.as_folder(model)
    if folder is None and (spec := registered(model)):
        return spec
    source, _, same_class = (model, "", "") if folder else model.partition("#")
    folder = hub.as_folder(source)
    if folder is None and not hub.is_hub_id(source):
        raise ModelUnavailable(
            f"{model!r} is not a registry name, a folder or a hub id (owner/name). "
            f"The registry has: {', '.join(registry())}."
        )
    return from_files(model, str(folder or source), same_class)
