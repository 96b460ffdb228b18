"""Any file to a grid with named columns, each format through its library."""

import io
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from .. import config
from ..errors import InputError
from ..pairs.export_format import MARK, check_version
from . import names
from .delimited import read_delimited, stated_separator
from .files import Source, decode, fetch, head, lines_of
from .grid import HEADER_ROWS, Grid, check_limit
from .header import split_header
from .json_files import read_json
from .options import IGNORE, ReadOptions
from .records import as_text, fill, unpack_cells
from .values import is_sentence, share


def read_table(
    source: Source, name: str | None, options: ReadOptions, *, log: bool = False, stop: int | None = None
) -> tuple[str, Grid]:
    """Return the file's name and table. A `log` may be one text a line. Slow formats end at `stop` rows."""
    (data, name, suffix), grid = fetch(source, name), Grid()
    try:
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            _read_workbook(data, grid, options.sheet, stop)
        elif data.startswith(b"PAR1") and b"\0" in data[:200]:
            fill(grid, enumerate(islice(_parquet_records(data, grid), stop), 1))
        elif not _read_text(decode(data, options.encoding, grid), grid, suffix, options, log):
            return name, grid
    except InputError:
        raise
    except RecursionError as error:
        raise InputError(f"The data is nested more than {config.MAX_NESTING} levels deep.") from error
    except Exception as error:  # Each parser has errors of its own.
        raise InputError(f"The file is damaged, or is not valid in its format: {error}") from error
    if not grid.columns:
        split_header(grid, options)
    if MARK in grid.columns:
        grid.exported = True
        for version in set(grid.column(grid.columns.index(MARK))) - {""}:
            check_version(version)
    elif not (grid.exported or names.pairs_in(grid.columns)):
        unpack_cells(grid)
    return name, grid


def _read_text(text: str, grid: Grid, suffix: str, options: ReadOptions, log: bool) -> bool:
    """Whether it was a table. In a log that takes the user's word, the file's name, a header or tabs."""
    grid.unit = "line"
    if not options.delimiter and read_json(text, grid, suffix, options.sheet):
        return True
    chosen = {options.text, options.text_a, options.group} - {None, IGNORE, "1", "column 1"}
    told = not log or chosen or options.delimiter or options.header or suffix in (".csv", ".tsv", ".psv")
    told = told or (options.header is None and "query" in [line.strip().lower() for line in head(text)[:3]])
    stated = None if told or options.header is False else stated_separator("".join(head(text)[:5]))
    if told or share(head(text), lambda line: (stated or "\t") in line.lstrip()) > (0.5 if stated else 0.8):
        read_delimited(text, grid, options.delimiter, prose=log)
        return True
    grid.say("Read as one text a line.")
    grid.columns = ["column 1"]
    for number, line in enumerate(lines_of(text), 1):
        grid.add(number, [line.strip()])
    return False


def _read_workbook(data: bytes, grid: Grid, sheet: str | None, stop: int | None) -> None:
    from python_calamine import SheetVisibleEnum, load_workbook

    def promise(name: str) -> tuple[bool, int]:  # A cover or a summary is passed over. The first wins a tie.
        rows = [list(map(as_text, row)) for row in book.get_sheet_by_name(name).to_python(nrows=HEADER_ROWS)]
        return any(map(names.is_header, rows)), min(max([sum(map(is_sentence, r)) for r in rows] or [-1]), 2)

    book = load_workbook(io.BytesIO(data))
    shown = [found.name for found in book.sheets_metadata if found.visible == SheetVisibleEnum.Visible]
    best = shown[0] if len(shown) == 1 else max(shown, key=promise)
    page = book.get_sheet_by_name(grid.choose_sheet(book.sheet_names, sheet, best))
    grid.say("Read as a workbook, with the saved value of each formula.")
    for number, row in enumerate(islice(page.iter_rows() if page.end else (), stop), 1):
        grid.add(number, list(map(as_text, row)))


def _parquet_records(data: bytes, grid: Grid) -> Iterator[dict[str, Any]]:
    from pyarrow.parquet import ParquetFile

    file, classes, size, most = ParquetFile(io.BytesIO(data)), {}, 0, config.MAX_UNPACKED_BYTES
    grid.say("Read as Parquet.")
    grid.check_size(file.metadata.num_rows, file.metadata.num_columns)
    stored = sum(file.metadata.row_group(index).total_byte_size for index in range(file.num_row_groups))
    check_limit(stored, most, "Unpacked, the file", "MB")
    with suppress(KeyError, TypeError):  # Hugging Face stores what each class number means.
        features = json.loads(file.schema_arrow.metadata[b"huggingface"])["info"]["features"]
        classes = {name: dict(enumerate(of["names"])) for name, of in features.items() if "names" in of}
    for batch in file.iter_batches(min(4096, most // (stored + 1) + 1)):  # One text may fill every row.
        check_limit(size := size + batch.nbytes, most, "Unpacked, the file", "MB")
        exact = [a.cast("string") if a.type == "float" else a for a in batch.columns]  # 3.8, not 3.79999995.
        for record in batch.from_arrays(exact, batch.schema.names).to_pylist():
            yield record | {name: known.get(record[name]) for name, known in classes.items()}
