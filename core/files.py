"""Writing a file so that a failure leaves the old one as it was."""

import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from .errors import InputError


def write_file(path: Path, content: bytes) -> None:
    """Write beside `path`, then move into place. A device or a pipe is written directly."""
    try:
        if path.exists() and not path.is_file():
            with suppress(BrokenPipeError):
                path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".swaplens-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            if target.exists():
                target.open("ab").close()  # Moving over a read-only file would succeed.
                shutil.copymode(target, draft)
            file.write(content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
