"""JSON, workbooks and Parquet."""

import io
import json
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl import Workbook

from core.errors import InputError
from core.reading import ReadOptions, preview, read_pairs

PAIRS = [("Ann paid Bo.", "Bo paid Ann."), ("It is shut.", "It is closed.")]
ROWS = [{"sentence1": a, "sentence2": b, "label": n} for n, (a, b) in enumerate(PAIRS)]
FRAME = pd.DataFrame(ROWS)
CELLS = [list(ROWS[0]), *(list(row.values()) for row in ROWS)]
LINES = "\n".join(map(json.dumps, ROWS))

SHAPES = {
    **{o: FRAME.to_json(orient=o) for o in ("records", "columns", "index", "split", "table", "values")},
    "lines": LINES,
    "lists": json.dumps(FRAME.to_dict("list")),
    "lists in one record": json.dumps([FRAME.to_dict("list")]),
    "rows with a header": json.dumps(CELLS),
    "wrapped": json.dumps({"version": 2, "tags": list("abcdefghi"), "result": {"items": ROWS}}),
    "wrapped, a record a line": '{"pairs": [\n' + LINES.replace("\n", ",\n") + "\n]}",
    "keyed, with tags": json.dumps({f"p{n}": {**row, "tags": ["x"]} for n, row in enumerate(ROWS)}),
    "keyed": json.dumps({"first": ROWS[0], "other": ROWS[1]}),
    "nested": json.dumps([{"row_idx": n, "row": row} for n, row in enumerate(ROWS)]),
    "texts in a list": json.dumps([{"texts": pair, "label": n} for n, pair in enumerate(PAIRS)]),
    "joined documents": "\n".join(json.dumps(row, indent=1) for row in ROWS),
    "fenced": f"```json\n{json.dumps(ROWS, indent=1)}\n```\n",
    "commented lines": f"// by a script\n{LINES}",
    "rows a line": "[" + ",\n".join(map(json.dumps, CELLS[1:])) + "]",
}


def check(pairs):
    assert (pairs.pairs, pairs.frame["label"].tolist()) == (PAIRS, ["different", "same"])


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def parquet(table):
    out = io.BytesIO()
    pq.write_table(table, out)
    return out.getvalue()


@pytest.mark.parametrize("shape", SHAPES)
def test_json_shapes(shape):
    check(read_pairs(SHAPES[shape].encode()))


def test_one_record_with_lists_beside_the_texts():
    assert read_pairs(json.dumps({**ROWS[0], "votes": [1] * 5}).encode()).pairs == PAIRS[:1]


def test_triplets_with_lists():
    pairs = read_pairs(json.dumps([{"query": "q", "pos": ["p"], "neg": ["n", "m"]}]).encode())
    assert pairs.pairs == [("q", "p"), ("q", "n")]
    assert "neg.2" in " ".join(pairs.understood)


def test_json_splits_are_sheets():
    data = json.dumps({"train": ROWS, "test": ROWS[:1]}).encode()
    assert preview(data).sheets == ["train", "test"]
    assert "“test”" in " ".join(read_pairs(data).understood)
    assert len(read_pairs(data, ReadOptions(sheet="test"))) == 1


def test_a_broken_json_line_is_skipped_with_its_number():
    pairs = read_pairs(f'{LINES}\n\n{{"sentence1": "cut\nnull\n'.encode())
    check(pairs)
    assert [(note.line, note.skipped) for note in pairs.notes] == [(4, True), (5, True)]


def test_json_values_stay_as_written():
    pairs = read_pairs(rb'[{"text_a": 1.50, "text_b": "half \ud83d"}]')
    assert pairs.pairs == [("1.50", "half \ufffd")]


def test_a_table_may_start_with_a_bracket():
    assert read_pairs(b"[1] Go now.,[2] Stay.,0\n").pairs == [("[1] Go now.", "[2] Stay.")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(ROWS, indent=1)[:-9], "not valid JSON: line"),
        ('{"p": {"a": "x", "b": "y"}, "p": {"a": "z", "b": "y"}}', "twice"),
        ('{"text_a": ["x", "y"], "text_b": ["z"]}', "same length"),
        (json.dumps(ROWS)[:-1] + ",]", "not valid JSON: line 1, column"),
        ("[]", "no rows"),
    ],
)
def test_bad_json(text, cause):
    with pytest.raises(InputError, match=cause):
        read_pairs(text.encode())


def test_workbook_with_a_cover_and_a_title():
    rows = [["Checked in May"], [], *CELLS, ["alone"]]
    data = workbook(Cover=[["Read me first"]], Pairs=[[None, *row] for row in rows])
    pairs = read_pairs(data)
    check(pairs)
    assert [note.line for note in pairs.notes] == [1, 6]
    assert preview(data).sheets == ["Cover", "Pairs"]
    with pytest.raises(InputError, match="“Cover” and “Pairs”"):
        read_pairs(data, ReadOptions(sheet="Other"))


def test_workbook_cells_are_read_as_typed():
    pairs = read_pairs(workbook(One=[CELLS[0], ["1+1 is two", 12, True], ["007", "NA", False]]))
    assert pairs.pairs == [("1+1 is two", "12"), ("007", "NA")]


def test_a_formula_with_no_saved_value_is_reported():
    pairs = read_pairs(workbook(One=[*CELLS, ["=1+1", "Two.", 1]]))
    assert [(note.line, note.skipped) for note in pairs.notes] == [(4, True)]
    assert "saved value" in pairs.understood[0]


def test_a_merged_header_does_not_hide_the_real_one():
    book = Workbook()
    for row in [["Texts", None, "Review"], *CELLS]:
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.save(out := io.BytesIO())
    check(read_pairs(out.getvalue()))


@pytest.mark.parametrize("name", ["pairs.xls", "pairs.ods"])
def test_other_workbook_formats(name):
    check(read_pairs(Path(__file__).with_name(name)))


def test_parquet():
    check(read_pairs(FRAME.to_parquet()))
    check(read_pairs(FRAME.astype("category").to_parquet()))
    table = pa.table({"texts": [list(pair) for pair in PAIRS], "score": pa.array([3.8, None], pa.float32())})
    pairs = read_pairs(parquet(table), ReadOptions(same_from=3.8))
    assert pairs.frame["label"].tolist() == ["same", ""]
    assert (pairs.pairs, pairs.frame["grade"][0]) == (PAIRS, 3.8)


def test_parquet_class_names_are_used():
    features = {"info": {"features": {"label": {"names": ["entailment", "not_entailment"]}}}}
    table = pa.Table.from_pylist(ROWS, metadata={"huggingface": json.dumps(features)})
    assert read_pairs(parquet(table)).frame["label"].tolist() == ["same", "different"]


@pytest.mark.parametrize("data", [workbook(One=CELLS), FRAME.to_parquet()], ids=["xlsx", "parquet"])
def test_cut_files(data):
    with pytest.raises(InputError, match="damaged"):
        read_pairs(data[: len(data) // 2])
