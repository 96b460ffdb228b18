"""The examples in the docs run, and their links lead somewhere."""

import os
import re
import subprocess
import sys
from urllib.parse import parse_qsl, urlsplit

import pytest

import core
from pages.widgets.navigation import PAGES
from tests.helpers import ROOT
from tests.server import address

DOCS = [ROOT / "README.md", ROOT / "data" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_command_line_and_api_examples(tmp_path):
    text = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    shell, (script,) = (
        "".join(re.findall(r"```sh\n(.*?)```", text, re.S)),
        re.findall(r"```python\n(.*?)```", text, re.S),
    )
    (tmp_path / "swaplens").symlink_to(ROOT)
    command = f'swaplens() {{ "{sys.executable}" -m swaplens.core "$@"; }}\n{shell}'
    for arguments in (["bash", "-ec", command], [sys.executable, "-c", script]):
        run = subprocess.run(arguments, cwd=tmp_path, env=os.environ, capture_output=True, text=True)
        assert run.returncode == 0, run.stderr
    assert {"scores.xlsx", "verdict.json", "report.html"} <= {file.name for file in tmp_path.iterdir()}
    assert all(f"`{name}" in text and getattr(core, name) for name in core.__all__)


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: str(doc.relative_to(ROOT)))
def test_links(doc):
    sources = "".join(
        file.read_text(encoding="utf-8") for file in [ROOT / "app.py", *(ROOT / "pages").rglob("*.py")]
    )
    for link in map(urlsplit, re.findall(r"\]\((.*?)\)", doc.read_text(encoding="utf-8"))):
        if link.hostname == "localhost":
            assert link.path[1:] in map(address, PAGES)
            assert all(
                f'"{key}"' in sources and (key == "data" or f'"{value}"' in sources)
                for key, value in parse_qsl(link.query)
            )
        elif not link.scheme:
            assert (doc.parent / link.path).exists(), link.path
