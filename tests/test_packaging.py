"""The wheel, installed outside the checkout beside the dependencies that are already here."""

import os
import shutil
import subprocess
import sys
import urllib.request

import pytest

from tests.helpers import ROOT, python
from tests.server import serving


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    source = shutil.copytree(
        ROOT, folder / "source", ignore=shutil.ignore_patterns(".venv", ".git", ".*_cache", "build")
    )
    built = python("-m", "build", "--wheel", "--no-isolation", "--outdir", folder, source)
    assert built.returncode == 0, built.stderr
    (wheel,) = folder.glob("*.whl")
    installed = python("-m", "pip", "install", "--no-deps", "--no-index", "--target", folder / "site", wheel)
    assert installed.returncode == 0, installed.stderr
    return folder / "site"


def files(root, *folders):
    found = (file for folder in folders for file in (root / folder).rglob("*"))
    return {file.relative_to(root) for file in found if file.is_file() and file.suffix != ".pyc"}


def test_only_swaplens_is_installed_and_all_of_it(site):
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"swaplens", "bin"}
    parts = ("core", "pages", "data", ".streamlit")
    assert files(site / "swaplens", *parts) == files(ROOT, *parts)


def test_score_works_from_anywhere(site, tmp_path):
    command = [sys.executable, site / "bin" / "swaplens", "score", "paper"]
    run = subprocess.run(
        command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(site)}, capture_output=True, text=True
    )
    assert "Google acquired YouTube,YouTube acquired Google,swap,different,minilm,0.986" in run.stdout


def test_the_app_starts_from_anywhere(site, tmp_path):
    command = [sys.executable, str(site / "bin" / "swaplens"), "app", "--no-browser", "--port", "{port}"]
    with serving(command, tmp_path, tmp_path / "log", {"PYTHONPATH": str(site)}) as server:
        assert urllib.request.urlopen(f"{server.url}/_stcore/health").read() == b"ok"
