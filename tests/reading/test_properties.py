"""What other tools write reads back, and nothing makes the reader crash."""

import contextlib
import csv
import io
import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.reading import preview, read_pairs, read_texts

QUICK = settings(
    derandomize=True, deadline=None, database=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
TEXTS = st.text("ab é日 ,;|\t\n\"'\\=#[{", min_size=1, max_size=12).map(str.strip).filter(bool)
ROWS = st.lists(st.tuples(TEXTS, TEXTS, st.sampled_from(["same", "different"])), min_size=1, max_size=6)
HEADER = ("sentence1", "sentence2", "label")
PIECES = [
    "text_a",
    "text_b",
    "label",
    "score",
    "negative",
    "model",
    "swaplens_format",
    "a b",
    "1",
    "0",
    "2.5",
]
JSON = st.recursive(
    st.sampled_from([*PIECES, None, 1, True, ""]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from([*PIECES, "data", "rows", "columns"]), inner, max_size=4)
    ),
    max_leaves=15,
)
SCRAPS = st.lists(st.sampled_from([*PIECES, *',,,\t;|\n\n\n\r"[]{}: #\0é']), max_size=30).map("".join)


def rows_of(data):
    return list(read_pairs(data).frame[["text_a", "text_b", "label"]].itertuples(index=False, name=None))


@QUICK
@given(
    ROWS,
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_delimited_text_reads_back(rows, separator, quoting, encoding):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, quoting=quoting).writerows([HEADER, *rows])
    assert rows_of(out.getvalue().encode(encoding)) == rows


@QUICK
@given(ROWS, st.booleans())
def test_json_reads_back(rows, as_lines):
    records = [dict(zip(HEADER, row, strict=True)) for row in rows]
    assert (
        rows_of(("\n".join(map(json.dumps, records)) if as_lines else json.dumps(records)).encode()) == rows
    )


@QUICK
@given(
    st.binary(max_size=40) | (SCRAPS | JSON.map(json.dumps)).map(str.encode), st.sampled_from([None, "a.csv"])
)
def test_any_input_gives_a_result_or_a_message(data, name):
    for read in read_pairs, read_texts, preview:
        with contextlib.suppress(InputError):
            read(data, name=name)
