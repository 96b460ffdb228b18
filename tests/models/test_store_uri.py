import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from core.models.store import Store, read_only_uri, write_store


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\server\share\a b.sqlite", "file:////server/share/a%20b.sqlite"), (r"C:\a.db", "file:///C:/a.db")],
)
def test_a_windows_path_gives_a_uri_with_no_host(path, uri):
    assert read_only_uri(PureWindowsPath(path)) == f"{uri}?mode=ro&immutable=1"


def test_sqlite_opens_that_form_and_odd_names(tmp_path):
    write_store(path := tmp_path / "a #?%.sqlite", {b"key": b"value"})
    assert Store(path).get([b"key"]) == {b"key": b"value"}
    if not path.drive:  # Here //tmp/folder is a path, and has the shape of a share.
        with closing(sqlite3.connect(read_only_uri(PureWindowsPath(f"/{path}")), uri=True)) as connection:
            assert connection.execute("SELECT value FROM results").fetchall() == [(b"value",)]
