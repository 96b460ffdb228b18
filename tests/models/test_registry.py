import pytest

from core.errors import ModelUnavailable
from core.models.registry import registry
from core.models.resolve import resolve
from core.models.running import run_options
from core.scoring import Can, get_scorer, list_scorers
from core.scoring.facts import facts


def test_every_entry_is_complete():
    for model in list_scorers():
        assert abs(model.threshold) < model.scale.limit
        assert model.spec.task
        assert bool(model.spec.size_mb) == bool(model.spec.source) == model.can(Can.TOKENS)

    assert sum(bool(model.spec.paper) for model in list_scorers(Can.VECTORS)) == 4
    assert sum(bool(model.spec.paper) for model in list_scorers(Can.DIRECTIONS)) == 5


@pytest.mark.parametrize("name", ["minilm", "minilm-l12", "mpnet", "e5-small", "multilingual"])
def test_the_declared_pooling_is_the_models_own(name):
    with run_options(live=False):
        assert facts(get_scorer(name)).pooling == registry()[name].pooling


@pytest.mark.parametrize("name", ["intfloat/e5-small-v2", "E5-small-v2"])
def test_a_hub_id_finds_its_entry_and_keeps_the_name_given(name):
    assert (resolve(name).name, resolve(name).prefix) == (name, "query: ")


def test_the_papers_old_name_for_ms_marco():
    assert resolve("cross-encoder/ms-marco-MiniLM-L-6-v2").source == registry()["ms-marco"].source


@pytest.mark.parametrize("name", ["minlm", "", "../no/such/folder", "a\0b"])
def test_an_unknown_name_lists_the_registry(name):
    with pytest.raises(ModelUnavailable, match="minilm, "):
        resolve(name)


def test_a_folder_without_a_model(tmp_path):
    with pytest.raises(ModelUnavailable, match="holds no model"):
        resolve(str(tmp_path))
