import os
import sys
import tempfile
from typing import NamedTuple

import pytest

from core.cli import main
from tests import tiny

# Set before any test runs, and inherited by child processes: no test touches the user's own cache.
_shared_cache = tempfile.TemporaryDirectory(prefix="swaplens-tests-", ignore_cleanup_errors=True)
os.environ["SWAPLENS_CACHE"] = _shared_cache.name
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # Spinning threads would starve the other worker.


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SWAPLENS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    return str(tiny.bi_encoder(tmp_path_factory.mktemp("tiny") / "mean"))


@pytest.fixture(scope="session")
def tiny_nli(tmp_path_factory):
    labels = ["neutral", "contradiction", "entailment"]
    return str(tiny.cross_encoder(tmp_path_factory.mktemp("tiny") / "nli", labels))


@pytest.fixture
def no_models(monkeypatch, tmp_path, empty_cache):
    """A fresh machine with no network: nothing is downloaded or cached, and nothing can be."""
    import huggingface_hub.constants

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)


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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With two workers, one has the browser, which mostly waits, and each other file stays together."""
    for item in items:
        item.add_marker(
            pytest.mark.xdist_group("browser" if "browser" in item.path.parts else item.path.stem)
        )
