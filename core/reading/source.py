"""The bytes of a file or upload, unpacked and within the size limits."""

from __future__ import annotations

import gzip
import io
import os
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from .. import config
from ..errors import InputError
from .wording import megabytes

Source = str | os.PathLike[str] | bytes

FORMATS = "Save it as CSV, TSV, JSON, JSON Lines, xlsx or Parquet."
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls) or one with a password",
    b"%PDF-": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"ARROW1\x00": "an Arrow file",
    b"SQLite format 3\x00": "a SQLite database",
    b"{\\rtf": "a rich-text document",
    b"\xfd7zXZ": "an xz archive",
    b"BZh91AY": "a bzip2 archive",
    b"version https://git-lfs": "a Git LFS pointer, not the data that it points to",
}


@dataclass(frozen=True)
class Content:
    name: str
    data: bytes
    kind: Literal["text", "xlsx", "parquet"]
    suffix: str


def fetch(source: Source, name: str | None) -> Content:
    if isinstance(source, bytes | bytearray | memoryview):
        data, file_name = bytes(source), name or "pasted text"
    else:
        data, file_name = _read(Path(source)), Path(source).name
    _check_size(data, "The file")
    shown = name or file_name
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(config.MAX_FILE_BYTES + 1)
            file_name = file_name.removesuffix(".gz")
        if data.startswith(b"PK\x03\x04") and not _is_workbook(data):
            data, file_name = _only_member(data)
        _check_size(data, "Unpacked, the file")
        if data.startswith(b"PK\x03\x04") and _is_workbook(data):
            return Content(shown, data, "xlsx", ".xlsx")
    except (OSError, EOFError, RuntimeError, UnicodeError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            f"The file is damaged, cut short or locked, and cannot be unpacked: {error}"
        ) from error
    suffix = PurePosixPath(file_name).suffix.lower()
    if data.startswith(b"PAR1") and (data.endswith(b"PAR1") or b"\x00" in data[:200]):
        return Content(shown, data, "parquet", suffix)
    for magic, what in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise InputError(f"The file is {what}. {FORMATS}")
    return Content(shown, data, "text", suffix)


def check_unpacked(size: int) -> None:
    if size > config.MAX_UNPACKED_BYTES:
        limit = megabytes(config.MAX_UNPACKED_BYTES)
        raise InputError(f"Unpacked, the file is over the limit of {limit}. Split or sample it.")


def _read(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(config.MAX_FILE_BYTES + 1)
    except FileNotFoundError as error:
        raise InputError(f"There is no file at {path}.") from error
    except IsADirectoryError as error:
        raise InputError(f"{path} is a folder. Name a file in it.") from error
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"The file cannot be opened: {error}") from error


def _check_size(data: bytes, what: str) -> None:
    if len(data) > config.MAX_FILE_BYTES:
        raise InputError(
            f"{what} is over the limit of {megabytes(config.MAX_FILE_BYTES)}. Split or sample it."
        )


def _is_workbook(data: bytes) -> bool:
    # zipfile never gives more bytes than an entry declares, so the declared sizes can be trusted.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_unpacked(sum(entry.file_size for entry in archive.infolist()))
        return any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist())


def _only_member(data: bytes) -> tuple[bytes, str]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
        if "mimetype" in names or "[Content_Types].xml" in names:
            raise InputError(f"The file is an office document, but not an xlsx workbook. {FORMATS}")
        if len(names) != 1:
            raise InputError(f"The zip archive holds {len(names):,} files. Unpack it and choose one.")
        with archive.open(names[0]) as member:
            return member.read(config.MAX_FILE_BYTES + 1), names[0]
