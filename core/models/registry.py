"""What is known about each model before it loads."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, replace
from functools import cache

from ..config import DATA
from ..errors import ModelUnavailable
from . import hub

DEFAULT_MODEL = "minilm"
DEFAULT_VERIFIER = "nli-deberta"
BASELINE = "word-overlap"
REPAIRED_MODEL = "minilm-roles"
MULTILINGUAL_MODEL = "multilingual"
DEFAULT_RERANKER = "ms-marco"
DEFAULT_BI_ENCODERS = (DEFAULT_MODEL, REPAIRED_MODEL)
DEFAULT_CROSS_ENCODERS = (DEFAULT_RERANKER, DEFAULT_VERIFIER)


@dataclass(frozen=True)
class ModelSpec:
    """An entry of data/models.toml, or what a model's own files say in its place."""

    name: str
    method: str
    """Which class in scoring/methods runs it."""
    task: str
    """What it was trained for."""
    source: str = ""
    """A hub id or a folder."""
    scale: str = ""
    """Of a cross-encoder, where the model decides it and not the method."""
    title: str = ""
    """Its plain name, for pages."""
    aliases: tuple[str, ...] = ()
    pooling: str = ""
    prefix: str = ""
    """Put before both texts of a pair. The next two are for retrieval."""
    query_prefix: str = ""
    document_prefix: str = ""
    size_mb: int = 0
    paper: str = ""
    """Its name in the paper, if the paper tests it."""
    base: str = ""
    """The registry entry that it is built on."""
    adapter: str = ""
    """A file under data/ with updates to the network's weights."""
    weights: str = ""
    """A file under data/ with what its method learnt, such as an attention query."""
    verifier: str = ""
    remedy: str = ""
    """The paper's remedy that it stands for."""
    language: str = "English"
    """One of "English", "many", "any" for a method that learnt no language, or empty if it is not known."""

    @property
    def sources(self) -> list[str]:
        """The hub ids or folders of all the weights that it runs."""
        return list(filter(None, [self.source, self.verifier and registry()[self.verifier].source]))


@cache
def registry() -> dict[str, ModelSpec]:
    """The entries of data/models.toml, by name."""
    entries = tomllib.loads((DATA / "models.toml").read_text(encoding="utf-8"))
    specs: dict[str, ModelSpec] = {}
    for name, entry in entries.items():
        fields = {"name": name, "title": "", "paper": "", **entry, "aliases": tuple(entry.get("aliases", ()))}
        specs[name] = replace(specs[entry["base"]], **fields) if "base" in entry else ModelSpec(**fields)
    return specs


def registered(name: str) -> ModelSpec | None:
    """The entry for a registry name, or for a hub id with or without its owner."""
    if name in registry():
        return registry()[name]
    for spec in registry().values():
        ids = [known.casefold() for known in (spec.name, spec.source, *spec.aliases) if known]
        if name.casefold() in {*ids, *(known.rpartition("/")[2] for known in ids)}:
            return replace(spec, name=name, title="")
    return None


def resolve(model: str) -> ModelSpec:
    """Turn a registry name, a folder or a hub id into a spec that goes by the name given.

    A model outside the registry is described by its own files, so it is downloaded first.
    """
    if model in registry():
        return registry()[model]
    folder = hub.as_folder(model)
    if folder is None and (spec := registered(model)):
        return spec
    if folder is None and not hub.is_hub_id(model):
        raise ModelUnavailable(
            f"{model!r} is not a registry name, a folder or a hub id (owner/name). "
            f"The registry has: {', '.join(registry())}."
        )
    return _from_files(model, str(folder or model))


def unregistered(name: str, source: str) -> ModelSpec:
    """What is assumed of a model outside the registry until its files are read."""
    return ModelSpec(name, "bi-encoder", "unknown task", source, language="")


def _from_files(name: str, source: str) -> ModelSpec:
    folder = hub.fetch(source)
    config = hub.read_json(folder / "config.json")
    library = hub.read_json(folder / "config_sentence_transformers.json")
    spec = replace(unregistered(name, source), size_mb=hub.size_mb(folder))
    if library.get("model_type") != "CrossEncoder" and not hub.is_classifier(config):
        prompts = library.get("prompts") or {}
        return replace(
            spec,
            pooling="its own",
            prefix=prompts.get(library.get("default_prompt_name")) or "",
            query_prefix=prompts.get("query") or "",
            document_prefix=prompts.get("document") or prompts.get("passage") or "",
        )
    if any(str(label).lower().startswith("entail") for label in config.get("id2label", {}).values()):
        return replace(spec, method="cross-encoder", scale="entailment", task="NLI")
    # The activation has been saved under three different keys over the library's versions.
    raw = "torch.nn.modules.linear.Identity" in repr((config, library))
    single = len(config.get("id2label", "01")) == 1
    return replace(spec, method="cross-encoder", scale="logit" if raw and single else "probability")
