"""What is known about each model before it loads."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, replace
from functools import cache

from ..config import DATA
from ..errors import ModelUnavailable
from . import hub
from .weights import weights_digest

DEFAULT_MODEL = "minilm"
DEFAULT_VERIFIER = "nli-deberta"
BASELINE = "word-overlap"
REPAIRED_MODEL = "minilm-roles"
DEFAULT_RERANKER = "ms-marco"
DEFAULT_BI_ENCODERS = (DEFAULT_MODEL, REPAIRED_MODEL)
DEFAULT_CROSS_ENCODERS = (DEFAULT_RERANKER, DEFAULT_VERIFIER)

SCORER_VERSIONS = {
    "bi-encoder": 1,
    "cross-encoder": 1,
    "overlap": 1,
    "pooling": 1,
    "attention": 1,
    "alignment": 1,
    "roles": 1,
    "cascade": 1,
}
"""Raise a method's version when its scores change. Nothing stored or cached under the old one is served."""


def versioned(name: str, version: int) -> str:
    """A part of a key. Version 1 is not spelt out, as in the caches that users already have."""
    return name if version == 1 else f"{name} v{version}"


@dataclass(frozen=True)
class Scale:
    title: str
    threshold: float
    """The customary cut-off. It is only a starting point: no threshold carries over between models."""


SCALES = {
    "cosine": Scale("cosine", 0.85),
    "logit": Scale("logit", 0.0),
    "similarity": Scale("similarity, 0 to 1", 0.8),
    "probability": Scale("probability", 0.5),
    "entailment": Scale("entailment", 0.5),
    "overlap": Scale("overlap, 0 to 1", 0.85),
}


@dataclass(frozen=True)
class ModelSpec:
    name: str
    method: str
    """Which scorer runs it: a key of `scoring.methods.METHODS`."""
    scale: str
    task: str
    """What it was trained for."""
    source: str = ""
    """A hub id or a folder."""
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
    weights: str = ""
    """A file under data/ with what swaplens trained: an adapter, or an attention query."""
    verifier: str = ""
    remedy: str = ""
    """The paper's remedy that it stands for."""
    language: str = "English"
    """One of "English", "many", "any" for a method that learnt no language, or empty if it is not known."""

    @property
    def threshold(self) -> float:
        return SCALES[self.scale].threshold

    @property
    def has_vectors(self) -> bool:
        return bool(self.pooling)

    @property
    def settings(self) -> str:
        """All that decides a score, but for the revisions of `sources`."""
        own = repr((self.source, self.method, self.scale, self.pooling, self.prefix))
        trained = weights_digest(self.weights) if self.weights else ""
        second = f" then {registry()[self.verifier].settings}" if self.verifier else ""
        return versioned(own + trained, SCORER_VERSIONS[self.method]) + second

    @property
    def sources(self) -> list[str]:
        """The hub ids or folders of all the weights that it runs."""
        return list(filter(None, [self.source, self.verifier and registry()[self.verifier].source]))

    @property
    def adapter(self) -> str:
        return self.weights if self.method == "bi-encoder" else ""


@cache
def registry() -> dict[str, ModelSpec]:
    entries = tomllib.loads((DATA / "models.toml").read_text(encoding="utf-8"))
    specs: dict[str, ModelSpec] = {}
    for name, entry in entries.items():
        fields = {"name": name, "paper": "", **entry, "aliases": tuple(entry.get("aliases", ()))}
        specs[name] = replace(specs[entry["base"]], **fields) if "base" in entry else ModelSpec(**fields)
    return specs


def registered(name: str) -> ModelSpec | None:
    """The entry for a registry name, or for a hub id with or without its owner."""
    if name in registry():
        return registry()[name]
    for spec in registry().values():
        ids = [known.casefold() for known in (spec.name, spec.source, *spec.aliases) if known]
        if name.casefold() in {*ids, *(known.rpartition("/")[2] for known in ids)}:
            return replace(spec, name=name)
    return None


def resolve(model: str | ModelSpec) -> ModelSpec:
    """Turn a registry name, a folder or a hub id into a spec that goes by the name given.

    A model outside the registry is described by its own files, so it is downloaded first.
    """
    if isinstance(model, ModelSpec):
        return model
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


def _from_files(name: str, source: str) -> ModelSpec:
    folder = hub.fetch(source)
    config = hub.read_json(folder / "config.json")
    library = hub.read_json(folder / "config_sentence_transformers.json")
    spec = ModelSpec(
        name, "bi-encoder", "cosine", "unknown task", source, size_mb=hub.size_mb(folder), language=""
    )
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


def of_method(method: str) -> list[ModelSpec]:
    return [spec for spec in registry().values() if spec.method == method]


def default_models() -> list[ModelSpec]:
    """What the pages run when nothing else is chosen."""
    return [registry()[name] for name in (*DEFAULT_BI_ENCODERS, *DEFAULT_CROSS_ENCODERS)]
