"""An exported folder, loaded by the code on its own model card, gives swaplens's scores."""

import re

import pytest

from core import score

PAIR = ("Google acquired YouTube", "YouTube acquired Google last year")


def scored_by_its_card(folder):
    (code,) = re.findall(r"```python\n(.*?)```", (folder / "README.md").read_text(encoding="utf-8"), re.S)
    names = {"folder": str(folder), "text_a": PAIR[0], "text_b": PAIR[1]}
    exec(code, names)
    return float(names["score"])


@pytest.mark.parametrize("model", ["minilm-roles", "e5-small", "minilm-weighted", "ms-marco", "tiny_nli"])
def test_the_library_alone_gives_the_same_score(model, swaplens, tmp_path, tiny_nli):
    model = tiny_nli if model == "tiny_nli" else model
    assert swaplens("export", model, "--out", tmp_path / "out").code == 0
    ours = score([PAIR], model)["score"][0]
    assert scored_by_its_card(tmp_path / "out") == pytest.approx(ours, abs=1e-4)
    assert "swaplens" not in (tmp_path / "out" / "modules.json").read_text()


@pytest.mark.parametrize("model", ["cascade", "minilm-concat", "minilm-attention", "role-sets"])
def test_what_the_library_lacks_is_refused_by_name(model, swaplens, tmp_path, no_models):
    run = swaplens("export", model, "--out", tmp_path / "out")
    assert (run.code, model in run.err, (tmp_path / "out").exists()) == (2, True, False)


def test_only_an_earlier_export_is_replaced(swaplens, tmp_path, tiny_model, tiny_nli):
    assert "not an earlier export" in swaplens("export", tiny_nli, "--out", tiny_model).err
    assert [swaplens("export", one, "--out", tmp_path / "out").code for one in (tiny_nli, tiny_model)] == [
        0,
        0,
    ]
    assert score([PAIR], tmp_path / "out")["score"][0] == score([PAIR], tiny_model)["score"][0]
