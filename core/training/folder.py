"""Writing a model folder so that an interruption never damages the one that is there."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from safetensors import SafetensorError

from ..errors import InputError

RECORD = "swaplens.json"


def check_target(out: Path) -> None:
    """Before the long work: only a new, an empty or a model's folder is written, and it must be writable."""
    if out.exists() and not (out.is_dir() and ((out / "modules.json").exists() or not any(out.iterdir()))):
        raise InputError(f"{out} exists and is not a model's folder. Choose another.", "out")
    try:
        out.resolve().parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out.resolve().parent).close()
    except OSError as error:
        raise InputError(f"{out} cannot be written: {error.strerror}.") from error


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """Yield a draft folder that takes `out`'s place once it is whole. Other files in `out` stay."""
    out = out.resolve()
    scratch = Path(tempfile.mkdtemp(prefix=f".{out.name}-", dir=out.parent))
    draft, previous = scratch / "draft", scratch / "previous"
    try:
        draft.mkdir()
        yield draft
        if out.exists():
            written = {entry.name for entry in draft.iterdir()}
            shutil.copytree(
                out, draft, True, lambda at, _: written if Path(at) == out else (), dirs_exist_ok=True
            )
            out.rename(previous)
        draft.rename(out)
    except (OSError, SafetensorError) as error:
        raise InputError(f"{out} cannot be written: {error}.") from error
    finally:
        if previous.exists() and not out.exists():
            previous.rename(out)
        shutil.rmtree(scratch, ignore_errors=True)
