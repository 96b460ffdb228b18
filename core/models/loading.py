"""The models in memory: each loaded once, shared by all threads, and bounded in total size."""

from __future__ import annotations

import gc
import threading
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ..errors import ModelUnavailable
from . import hub
from .cache import megabytes
from .registry import ModelSpec
from .running import current_options, report_progress
from .weights import read_weights

if TYPE_CHECKING:
    from .networks import BiEncoder, Network, PairClassifier

HEAVY_IMPORTS = threading.RLock()
"""Held while torch, umap or scipy is imported: they share modules, and two threads can deadlock."""

_loaded: dict[tuple[object, ...], Network] = {}  # The least recently used comes first.
_bookkeeping = threading.Lock()


def bi_encoder(spec: ModelSpec) -> BiEncoder:
    """The model as a SentenceTransformer, loaded on first use."""
    return cast("BiEncoder", _network(spec, reads_pairs=False))


def cross_encoder(spec: ModelSpec) -> PairClassifier:
    """The model as a CrossEncoder, loaded on first use."""
    return cast("PairClassifier", _network(spec, reads_pairs=True))


def _network(spec: ModelSpec, *, reads_pairs: bool) -> Network:
    if found := _recall(_key(spec, reads_pairs)):
        return found
    folder, key = hub.fetch(spec.source), _key(spec, reads_pairs)
    report_progress(f"Loading {spec.name}", 0, 1)
    with HEAVY_IMPORTS:
        if (found := _recall(key)) is None:
            found = _open(spec, folder, reads_pairs)
            _keep(key, found)
    report_progress(f"Loading {spec.name}", 1, 1)
    return found


def _key(spec: ModelSpec, reads_pairs: bool) -> tuple[object, ...]:
    return spec.source, hub.revision(spec.source), reads_pairs, spec.adapter


def _recall(key: tuple[object, ...]) -> Network | None:
    with _bookkeeping:
        if found := _loaded.pop(key, None):
            _loaded[key] = found
        return found


def _keep(key: tuple[object, ...], model: Network) -> None:
    import psutil

    budget = megabytes("SWAPLENS_MODELS_MB", min(3000, psutil.virtual_memory().total / 4e6))
    with _bookkeeping:
        _loaded[key] = model
        before = len(_loaded)
        while len(_loaded) > 1 and sum(held.bytes for held in _loaded.values()) > budget:
            del _loaded[next(iter(_loaded))]
        dropped = len(_loaded) < before
    if dropped:
        gc.collect()  # A model holds references to itself.


def check_own_code(spec: ModelSpec, folder: Path) -> None:
    """Refuse a model that names Python classes of its own, which the library would import."""
    for module in hub.read_json(folder / "modules.json"):
        if not current_options().trust_remote_code and not module.get("type", "").startswith(
            "sentence_transformers."
        ):
            raise _needs_trust(spec)


def _needs_trust(spec: ModelSpec) -> ModelUnavailable:
    return ModelUnavailable(
        f"{spec.name} needs to run its own code. If you trust it, allow that.", "trust_remote_code"
    )


def _open(spec: ModelSpec, folder: Path, reads_pairs: bool) -> Network:
    if spec.pooling in {"mean", "cls"} and not (folder / "modules.json").exists():
        folder = hub.download(spec.source)  # Another tool fetched the weights but not how to pool them.
    check_own_code(spec, folder)
    from .adapter import apply_adapter
    from .networks import BiEncoder, PairClassifier

    kind = PairClassifier if reads_pairs else BiEncoder
    try:
        opened = kind(folder, current_options().trust_remote_code)
        if spec.adapter:
            apply_adapter(opened.model.transformers_model, read_weights(spec.adapter))
        return opened
    except Exception as error:  # Damaged or foreign files fail in as many ways as there are loaders.
        if "trust_remote_code" in str(error):
            raise _needs_trust(spec) from error
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModelUnavailable(f"{spec.name} cannot be loaded: {cause}") from error
