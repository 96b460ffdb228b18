"""Model files: finding a whole copy on disk without the network, and getting what it lacks."""

import hashlib
import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath

from ..errors import ModelUnavailable
from . import layout
from .downloading import from_hub, get_files, status, within
from .registry import pinned_revisions

ANSWER_SECONDS = 5
_SMALL_FILES = (".json", ".txt", ".model", ".jinja", ".metadata", ".codes", ".tiktoken")
_ROOT = PurePosixPath()
_whole: set[tuple[Path, int]] = set()  # Snapshots that were found whole, each with its time of change.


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


def size_mb(folder: Path) -> int:
    """The size of all the files in a folder."""
    return round(sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6)


@lru_cache(maxsize=64)
def _repository(hub_cache: str, source: str) -> tuple[Path, Path]:
    """Where a hub model's current commit is noted, and where its commits are kept."""
    repository = Path(hub_cache) / f"models--{source.replace('/', '--')}"
    return repository / "refs" / "main", repository / "snapshots"


def _snapshots(source: str) -> list[Path]:
    """Where a copy may be: at the registry's commit, then at the one that the main branch last had."""
    from huggingface_hub.constants import HF_HUB_CACHE

    note, snapshots = _repository(HF_HUB_CACHE, source)
    commits = [pinned_revisions().get(source)]
    with suppress(OSError, ValueError):
        commits.append(note.read_bytes().strip().decode())
    return [snapshots / commit for commit in dict.fromkeys(commits) if commit]


def _listing(source: str, snapshot: Path) -> list[str]:
    """The repository's files at that commit, if the hub's client noted them."""
    from huggingface_hub import get_cached_repo_tree
    from huggingface_hub.errors import CachedRepoTreeNotFoundError

    try:
        return [file.path for file in get_cached_repo_tree(source, revision=snapshot.name)]
    except (CachedRepoTreeNotFoundError, ValueError):
        return []


def _is_whole(source: str, snapshot: Path) -> bool:
    listing = _listing(source, snapshot)
    absent = snapshot.parent.with_name(".no_exist") / snapshot.name / "modules.json"
    try:
        # Another tool may have fetched the weights, and never have asked how to pool them.
        asked = listing or (snapshot / "modules.json").exists() or absent.exists()
        if not (asked or layout.is_classifier(layout.read_json(snapshot / "config.json"))):
            return False
        return layout.is_whole(snapshot, listing)
    except ModelUnavailable:
        return True  # A file is damaged, not missing. Loading names it.


def local_copy(source: str) -> Path | None:
    """The model's folder, if it is on this machine and whole. Each score asks, so this is kept lean."""
    if not is_hub_id(source):
        return Path(source)
    for snapshot in _snapshots(source):
        with suppress(OSError, ValueError):
            stamp = snapshot, snapshot.stat().st_mtime_ns
            if stamp in _whole or _is_whole(source, snapshot):
                _whole.add(stamp)
                return snapshot
    return None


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
    return from_hub(source, partial(_download, source))


def _download(source: str) -> Path:
    commit, files = _list_files(source)
    if not any(map(layout.is_weights, files)):
        raise FileNotFoundError("it has no PyTorch weights")
    # Each round's files name the folders of the next: the modules', then those of a Router's routes.
    folders: set[PurePosixPath] = set()
    named = {_ROOT, PurePosixPath("additional_chat_templates")}
    while not named <= folders:
        folders |= named
        small, weights = _wanted(files, folders)
        folder = get_files(source, commit, small)
        commit, named = folder.name, {module.path for module in layout.modules(folder)}
    get_files(source, commit, weights)
    if not layout.is_whole(folder, files):
        raise FileNotFoundError("it lacks a configuration, a tokenizer or weights that its modules need")
    return folder


def _list_files(source: str) -> tuple[str | None, list[str]]:
    """The commit to download, and its files. None is the main branch, which is all that some mirrors hold."""
    try:
        commit = pinned_revisions().get(source)
        return commit, _files_at(source, commit)
    except Exception as error:
        if not commit or status(error) != 404:
            raise
    return None, _files_at(source, None)


def _files_at(source: str, commit: str | None) -> list[str]:
    from huggingface_hub import model_info

    found = within(ANSWER_SECONDS, partial(model_info, source, revision=commit, timeout=ANSWER_SECONDS))
    return [file.rfilename for file in found.siblings or []]


def _wanted(files: list[str], folders: Collection[PurePosixPath]) -> tuple[list[str], list[str]]:
    """The small files, and one copy of the weights. Repositories also hold ONNX and other exports."""
    ours = [name for name in files if PurePosixPath(name).parent in folders]
    safe = {name.rpartition("/")[0] for name in ours if name.endswith(".safetensors")}
    weights = [
        name
        for name in filter(layout.is_weights, ours)
        if name.endswith(".safetensors") or name.rpartition("/")[0] not in safe
    ]
    return [name for name in ours if name.endswith(_SMALL_FILES)], weights


def fetch_code(source: str, folder: Path) -> None:
    """Get the Python files that a trusted model names, in its own repository or in another."""
    for reference in sorted(layout.code_references(folder)):
        other, _, name = reference.rpartition("--")
        file = f"{name.partition('.')[0]}.py"
        if is_hub_id(other):
            _fetch_code(other, None, file)
        elif is_hub_id(source) and name.count(".") == 1:  # With more dots it is of an installed package.
            _fetch_code(source, folder.name, file)


def _fetch_code(source: str, commit: str | None, file: str) -> None:
    """All of a repository's Python files, since the one that is named may import the others."""
    from huggingface_hub import try_to_load_from_cache

    def get() -> None:
        _files_at(source, commit)  # It gives up on a silent hub, which a download would wait for.
        get_files(source, commit, ["*.py"])

    if not isinstance(found := try_to_load_from_cache(source, file, revision=commit), str):
        return from_hub(source, get)
    snapshot = Path(found).parent
    if not all((snapshot / name).is_file() for name in _listing(source, snapshot) if name.endswith(".py")):
        with suppress(ModelUnavailable):  # Offline, those that are here may be all that it needs.
            from_hub(source, get)
    return None
