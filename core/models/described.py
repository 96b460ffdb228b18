"""What a model outside the registry is, by its own files."""

from dataclasses import replace

from . import hub
from .registry import ModelSpec


def unregistered(name: str, source: str) -> ModelSpec:
    """What is assumed of a model outside the registry until its files are read."""
    return ModelSpec(name, "bi-encoder", "unknown task", source, language="")


def from_files(name: str, source: str, same_class: str = "") -> ModelSpec:
    """Describe a folder or a hub model, which is downloaded first."""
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
