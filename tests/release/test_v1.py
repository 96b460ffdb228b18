"""What the release 6f10d31 promised. That release wrote the files in v1/, so they are never written again.

tests/browser/test_released_urls.py holds its page URLs.
"""

import inspect
import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

import core
from tests.helpers import fake_download

V1 = Path(__file__).with_name("v1")
PROMISED = json.loads((V1 / "interface.json").read_text())
NEW_DEFAULTS = {("audit", "verifier"): "'guard'"}
REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "cross-encoder/nli-deberta-v3-small": "fa2804872c3b4bd748f38c0185cc85775361e735",
}


def key_paths(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from key_paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from key_paths(inner, f"{path}[]")


@pytest.mark.parametrize("command", PROMISED["flags"])
def test_commands_and_flags(command, swaplens):
    run = swaplens(command, "--help")
    assert run.code == 0
    assert set(PROMISED["flags"][command]) <= set(re.findall(r"--?[a-z][a-z-]*", run.out))


@pytest.mark.parametrize("command", PROMISED["json"])
def test_json_keys(command, swaplens, no_models):
    printed = json.loads(swaplens(*command.split()).out)
    assert set(PROMISED["json"][command]) - set(key_paths(printed)) == set()
    assert printed["swaplens_format"] == 1


@pytest.mark.parametrize("name", PROMISED["api"])
def test_public_names_take_the_same_arguments(name):
    assert name in core.__all__
    if (promised := PROMISED["api"][name]) is None:
        assert issubclass(getattr(core, name), core.SwaplensError)
        return
    now = [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(getattr(core, name)).parameters.values()
    ]
    promised = [[key, kind, NEW_DEFAULTS.get((name, key), default)] for key, kind, default in promised]
    positional = [parameter for parameter in promised if parameter[1] != "KEYWORD_ONLY"]
    assert now[: len(positional)] == positional
    assert [parameter for parameter in promised if parameter not in now] == []
    assert all(parameter in promised or parameter[2] is not None for parameter in now)


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json"])
@pytest.mark.parametrize("kind", ["scores", "marked"])
def test_exports_load_whole(kind, suffix):
    loaded = core.read_pairs(V1 / f"{kind}.{suffix}")
    assert loaded.frame[["text_a", "text_b", "label"]].to_numpy().tolist() == [
        ["Ann paid Bo", "Bo paid Ann", "different"],
        ["Ann paid Bo", "Bo was paid by Ann", "same"],
        ["=1+1 is two", '@team said "no", twice', "different"],
        ["Zoë a vu 猫", "None", "same"],
    ]
    assert loaded.notes == ()
    if kind == "scores":
        assert loaded.frame["category"].tolist() == ["swap", "passive", "markup", "other"]
        assert loaded.frame["family"].tolist() == ["one", "one", "", ""]


def test_the_cache_answers_for_models_that_cannot_be_loaded(swaplens, no_models, empty_cache, tmp_path):
    empty_cache.mkdir()
    shutil.copy(V1 / "cache-v1.sqlite", empty_cache)
    for source, revision in REVISIONS.items():
        fake_download(tmp_path / "hub", source, revision)
    run = swaplens("score", V1 / "pairs.csv", "-m", "minilm", "-m", "nli-deberta")
    assert run.out.encode() == (V1 / "scores.csv").read_bytes()


def test_a_trained_folder_scores_as_it_did():
    before = pd.read_csv(V1 / "trained-scores.csv")["score"].tolist()
    assert core.score(V1 / "pairs.csv", V1 / "trained")["score"].tolist() == pytest.approx(before, abs=1e-4)


def test_the_report_names_its_format(no_models, tmp_path):
    core.report("paper", tmp_path / "report.html")
    assert b'<meta name="swaplens-format" content="1">' in (tmp_path / "report.html").read_bytes()
