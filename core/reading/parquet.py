"""Parquet files."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..errors import InputError
from ..pairs.export_format import MARK
from .grid import Grid, check_cells, check_height, check_width
from .header import unique_names
from .records import fill
from .source import check_unpacked
from .wording import listed, quoted

_BATCH_ROWS = 4_096


def read_parquet(data: bytes, stop: int | None) -> Grid:
    import pyarrow as pa
    import pyarrow.parquet as pq

    grid = Grid(["Read as Parquet."], unit="row")
    try:
        file = pq.ParquetFile(io.BytesIO(data))
        meta = file.metadata
        check_height(meta.num_rows, MARK in file.schema_arrow.names)
        check_width(meta.num_columns)
        groups = [meta.row_group(index) for index in range(meta.num_row_groups)]
        chunks = [group.column(index) for group in groups for index in range(meta.num_columns)]
        check_unpacked(sum(chunk.total_uncompressed_size for chunk in chunks))
        check_cells(sum(chunk.num_values for chunk in chunks))

        # Repeated strings are stored once, so the sizes above miss them. Count them before they are expanded.
        strings = list({chunk.path_in_schema for chunk in chunks if chunk.physical_type == "BYTE_ARRAY"})
        unexpanded = pq.ParquetFile(io.BytesIO(data), read_dictionary=_dictionary_safe(strings, chunks))
        size = 0
        for batch in unexpanded.iter_batches(_BATCH_ROWS):
            check_unpacked(size := size + sum(map(_expanded_size, batch.columns)))

        classes = _class_names(file.schema_arrow.metadata)
        if classes:
            grid.understood.append(f"The file names the classes in {listed(map(quoted, classes))}.")
        return fill(grid, enumerate(islice(_rows(file, classes), stop), 1))
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"The Parquet file is damaged or cut short: {error}") from error


def _dictionary_safe(paths: list[str], chunks: list[Any]) -> list[str]:
    """Arrow cannot read delta-encoded strings as a dictionary."""
    delta = {c.path_in_schema for c in chunks if any(name.startswith("DELTA") for name in c.encodings)}
    return [path for path in paths if path not in delta]


def _expanded_size(array: Any) -> int:
    import pyarrow as pa
    import pyarrow.compute as pc

    if isinstance(array, pa.DictionaryArray) and not pa.types.is_primitive(array.type.value_type):
        return int(pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    if isinstance(array, pa.StructArray):
        return sum(map(_expanded_size, array.flatten()))
    if isinstance(array, pa.MapArray):
        return _expanded_size(array.values)
    return _expanded_size(array.flatten()) if pa.types.is_nested(array.type) else int(array.nbytes)


def _class_names(metadata: dict[bytes, bytes] | None) -> dict[str, dict[int, str]]:
    """Hugging Face stores what each class number means. In GLUE's RTE, for one, 0 is entailment."""
    try:
        features = json.loads((metadata or {})[b"huggingface"])["info"]["features"]
        return {
            column: dict(enumerate(map(str, feature["names"])))
            for column, feature in features.items()
            if "names" in feature
        }
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError):
        return {}


def _rows(file: Any, classes: dict[str, dict[int, str]]) -> Iterator[dict[str, Any]]:
    import pyarrow as pa

    for batch in file.iter_batches(_BATCH_ROWS):
        columns = []
        for name, array in zip(batch.schema.names, batch.columns, strict=True):
            cells: list[Any]
            if pa.types.is_float32(array.type):  # As a Python float, 3.8 would become 3.799999952.
                cells = [None if cell == "nan" else cell for cell in array.cast(pa.string()).to_pylist()]
            else:
                cells = array.to_pylist()
            if name in classes and pa.types.is_integer(array.type):
                cells = [classes[name].get(cell) for cell in cells]
            columns.append(cells)
        names = unique_names(batch.schema.names)
        for row in zip(*columns, strict=True):
            yield dict(zip(names, row, strict=True))
