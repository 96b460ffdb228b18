"""Model files: finding them on disk without the network, and downloading them without long waits."""

import hashlib
import json
import os
import re
import threading
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..errors import ModelUnavailable, NotMeasured
from .running import current_options, report_progress

ANSWER_SECONDS = 5
_WEIGHTS = (".safetensors", ".bin")
_SMALL_FILES = (".json", ".txt", ".model")
_TOKENIZER_FILES = {"tokenizer.json", "vocab.txt", "vocab.json", "spiece.model", "sentencepiece.bpe.model"}


def is_hub_id(name: str) -> bool:
    """Whether the name has the form owner/name."""
    return re.fullmatch(r"\w[\w.-]{0,95}/\w[\w.-]{0,95}", name, re.ASCII) is not None


def as_folder(name: str) -> Path | None:
    """The absolute path, if the name is that of a folder."""
    try:
        path = Path(name).expanduser()
        return path.resolve() if name and path.is_dir() else None
    except (OSError, ValueError, RuntimeError):
        return None


def read_json(path: Path) -> Any:
    """The content of a model's JSON file, or an empty dict if the model has no such file."""
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise ModelUnavailable(f"{path} cannot be read: {error}") from error


def is_classifier(config: dict[str, Any]) -> bool:
    """Whether a config.json describes a cross-encoder."""
    return any(name.endswith("ForSequenceClassification") for name in config.get("architectures") or ())


def size_mb(folder: Path) -> int:
    """The size of all the files in a folder."""
    return round(sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6)


@lru_cache(maxsize=64)
def _repository(hub_cache: str, source: str) -> tuple[Path, Path]:
    """Where a hub model's current commit is noted, and where its commits are kept."""
    repository = Path(hub_cache) / f"models--{source.replace('/', '--')}"
    return repository / "refs" / "main", repository / "snapshots"


def local_copy(source: str) -> Path | None:
    """The model's folder, if it is on this machine and whole. Each score asks, so this is kept lean."""
    if not is_hub_id(source):
        return Path(source)
    from huggingface_hub.constants import HF_HUB_CACHE

    note, snapshots = _repository(HF_HUB_CACHE, source)
    try:
        folder = snapshots / note.read_bytes().strip().decode()
        names = os.listdir(folder)  # noqa: PTH208
    except (OSError, ValueError):
        return None
    has_weights = any(name.endswith(_WEIGHTS) for name in names)
    return folder if has_weights and _TOKENIZER_FILES.intersection(names) else None


def revision(source: str) -> str | None:
    """The commit of a downloaded model, or a stamp that changes when any file of a folder does."""
    if is_hub_id(source):
        return folder.name if (folder := local_copy(source)) else None
    stats = ((file, file.stat()) for file in sorted(Path(source).rglob("*")) if file.is_file())
    stamps = [(str(file), s.st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino) for file, s in stats]
    return "local-" + hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]


def fetch(source: str) -> Path:
    """The model's folder, downloaded if need be and allowed."""
    if folder := local_copy(source):
        if not any((folder / name).is_file() for name in ("config.json", "modules.json")):
            raise ModelUnavailable(f"{source} holds no model: it has no config.json or modules.json.")
        return folder
    return download(source)


def download(source: str) -> Path:
    """Fetch the model's files from the hub, if the run options allow it, and give their folder."""
    if not current_options().live:
        raise NotMeasured(f"{source} is not downloaded.")
    if not current_options().download:
        raise ModelUnavailable(f"{source} is not downloaded. Fetch it first.", "prefetch")
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import disable_progress_bars  # type: ignore[attr-defined]

    report_progress(f"Downloading {source}", 0, 1)
    disable_progress_bars()
    try:
        # The weights come last, so that an interrupted download is never taken for a whole one.
        for names in _wanted(_list_files(source)):
            folder = snapshot_download(source, allow_patterns=names, tqdm_class=_reporter(source))
    except Exception as error:  # The hub client's failures share no base class.
        cause, *options = _cause(error)
        raise ModelUnavailable(f"{source} cannot be downloaded: {cause}.", *options) from error
    report_progress(f"Downloading {source}", 1, 1)
    return Path(folder)


def _reporter(source: str) -> Any:
    """A progress bar that reports megabytes. The hub's client calls it from threads of its own."""
    from huggingface_hub.utils import tqdm  # type: ignore[attr-defined]

    progress = current_options().progress

    class Reporter(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            self.received, self.of_files = 0.0, options.get("name") == "huggingface_hub.snapshot_download"

        def update(self, n: float | None = 1) -> None:
            self.received += n or 0
            if progress and self.of_files and (self.total or 0) > 2e6:
                progress(f"Downloading {source}, in MB", int(self.received / 1e6), int(self.total / 1e6))

    return Reporter


def _list_files(source: str) -> list[str]:
    """Ask the hub from a thread, since on bad wifi even the name look-up can hang past any timeout."""
    from huggingface_hub import model_info

    answer: Future[list[str]] = Future()

    def ask() -> None:
        try:
            files = model_info(source, timeout=ANSWER_SECONDS).siblings or []
            answer.set_result([file.rfilename for file in files])
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    return answer.result(ANSWER_SECONDS)


def _wanted(files: list[str]) -> tuple[list[str], list[str]]:
    """The small files, and one copy of the weights. Repositories also hold ONNX and other exports."""
    ours = [name for name in files if "/" not in name or name[0].isdigit()]
    small = _SMALL_FILES + ((".py",) if current_options().trust_remote_code else ())
    safe = {name.rpartition("/")[0] for name in ours if name.endswith(".safetensors")}
    weights = [
        name
        for name in ours
        if name.endswith(".safetensors")
        or (re.search(r"pytorch_model.*\.bin$", name) and name.rpartition("/")[0] not in safe)
    ]
    if not weights:
        raise FileNotFoundError("it has no PyTorch weights")
    return [name for name in ours if name.endswith(small)], weights


def _cause(error: Exception) -> tuple[str, ...]:
    """Why a download failed, and then any option that would have spared it."""
    from huggingface_hub.errors import OfflineModeIsEnabled

    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in {401, 404}:
        return ("the hub has no public model of that name",)
    if status is not None:
        return (f"the hub refused (HTTP {status})",)
    if isinstance(error, OfflineModeIsEnabled):
        return ("HF_HUB_OFFLINE is set",)
    if type(error) is FileNotFoundError or getattr(error, "errno", None):
        return (str(error),)
    return "the hub cannot be reached. Check the network, or fetch it ahead while online", "prefetch"
