"""A Parquet or JSON Lines file of texts and their vectors."""

import codecs
import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import ModelUnavailable
from .given_vectors import quote, unit_vectors

COLUMNS = ("text", "embedding")
_ROWS_AT_ONCE = 1000
_SAME_VECTOR = 0.9999
"""A model's vectors of one text differ a little from batch to batch."""

Row = tuple[str, Any, Any]
"""Its place in the file, its text and its embedding."""


@dataclass(frozen=True, eq=False)
class VectorTable:
    """Unit vectors, and the row of each text."""

    rows: dict[str, int]
    vectors: NDArray[np.float32]


def _parquet(path: Path) -> Iterator[Row]:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path) as file:
            if absent := [name for name in COLUMNS if file.schema_arrow.names.count(name) != 1]:
                raise ModelUnavailable(f"{path} needs one column named “{absent[0]}”.")
            done = 0
            for batch in file.iter_batches(_ROWS_AT_ONCE, columns=COLUMNS):
                texts, vectors = batch["text"].to_pylist(), batch["embedding"].to_numpy(zero_copy_only=False)
                yield from ((f"row {done + at + 1}", text, vectors[at]) for at, text in enumerate(texts))
                done += len(texts)
    except (ArrowException, UnicodeError) as error:
        raise ModelUnavailable(f"{path} cannot be read as Parquet: {error}") from error


def _json_lines(path: Path) -> Iterator[Row]:
    from jiter import from_json  # Several times as quick as `json` on numbers.

    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not (line := line.removeprefix(codecs.BOM_UTF8).strip()):
                continue
            try:
                record = from_json(line, catch_duplicate_keys=True)
            except ValueError as error:
                cause = str(error).replace("line 1 ", "")
                raise ModelUnavailable(
                    f"{path}, line {number} is not one JSON object in UTF-8: {cause}."
                ) from error
            if not (isinstance(record, dict) and all(name in record for name in COLUMNS)):
                raise ModelUnavailable(f"{path}, line {number} is not an object with “text” and “embedding”.")
            yield f"line {number}", record["text"], record["embedding"]


READERS = {".parquet": _parquet, ".jsonl": _json_lines, ".ndjson": _json_lines}


def stamp(path: Path) -> str:
    """Changes whenever the file does."""
    found = path.stat()
    marks = str(path), found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino
    return "local-" + hashlib.sha256(repr(marks).encode()).hexdigest()[:16]


def _checked(path: Path, batch: list[Row], width: int) -> NDArray[np.float32]:
    for place, text, _ in batch:
        if not isinstance(text, str):
            raise ModelUnavailable(f"{path}, {place}: the text is missing, or is not a string.")
    return unit_vectors(
        [row for *_, row in batch],
        lambda at: f"{path}, {batch[at][0]}: the vector of {quote(batch[at][1])}",
        width,
    )


def _as_read(text: str) -> str:
    """What becomes of a text in a file of pairs or a log."""
    plain = text.replace("\xa0", " ").strip()
    return min(plain, unicodedata.normalize("NFC", plain), key=len)


def _rows(path: Path, places: list[str], texts: list[str], vectors: NDArray[np.float32]) -> dict[str, int]:
    """A text is found as it is written and, where that leaves no doubt, as it would be read."""

    def agree(one: int, other: int) -> bool:
        return one == other or bool(vectors[one] @ vectors[other] >= _SAME_VECTOR)

    rows, untidy = dict[str, int](), defaultdict[str, list[int]](list)
    for at, text in enumerate(texts):
        if not agree(first := rows.setdefault(text, at), at):
            raise ModelUnavailable(
                f"{path}: {quote(text)} has two different vectors, in {places[first]} and {places[at]}."
            )
        if (read := _as_read(text)) != text:
            untidy[read].append(at)
    return {
        read: found[0] for read, found in untidy.items() if all(agree(found[0], at) for at in found)
    } | rows


@lru_cache(maxsize=4)
def read_vectors(path: Path, revision: str) -> VectorTable:
    """All of the file, checked. It is kept in memory for as long as `revision`, its stamp, is the same."""
    places, texts, parts = list[str](), list[str](), list[NDArray[np.float32]]()
    try:
        rows = READERS[path.suffix.lower()](path)
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            parts.append(_checked(path, batch, parts[0].shape[1] if parts else 0))
            places += [place for place, _, _ in batch]
            texts += [text for _, text, _ in batch]
    except OSError as error:
        raise ModelUnavailable(f"{path} cannot be read: {error}") from error
    if not parts:
        raise ModelUnavailable(f"{path} holds no vectors.")
    vectors = np.concatenate(parts)
    return VectorTable(_rows(path, places, texts, vectors), vectors)
