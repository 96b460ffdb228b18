import sys
from typing import NamedTuple

import pytest

from core.cli import main


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def swaplens(capsys, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["swaplens", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Run(stopped.value.code, *capsys.readouterr())

    return run
