"""Training, on tiny random models of each supported architecture."""

import copy
from pathlib import Path

import pytest
import torch
from sentence_transformers import SentenceTransformer

from core.models.adapter import apply_adapter
from core.training.fit import fit
from tests import tiny

PAIR = ("the zebu saw a yak", "a yak saw the zebu")


def small(folder: Path, architecture: str = "bert") -> SentenceTransformer:
    return SentenceTransformer(str(tiny.bi_encoder(folder / "model", model_type=architecture)), device="cpu")


def same_weights(first: SentenceTransformer, second: SentenceTransformer) -> bool:
    a, b = first.state_dict(), second.state_dict()
    return a.keys() == b.keys() and all(torch.equal(a[key], b[key]) for key in a)


@pytest.mark.parametrize("architecture", ["bert", "mpnet", "roberta"])
def test_the_trained_model_is_the_base_plus_the_adapter(tmp_path: Path, architecture: str) -> None:
    model = small(tmp_path, architecture)
    base = copy.deepcopy(model)
    calls: list[tuple[int, int]] = []
    adapter = fit(model, seed=0, steps=3, prefix="query: ", progress=lambda *call: calls.append(call))
    assert calls == [(1, 3), (2, 3), (3, 3)]
    assert all(tensor.dtype == torch.float16 and tensor.isfinite().all() for tensor in adapter.values())
    assert not same_weights(model, base)
    apply_adapter(base[0].auto_model, adapter)
    assert same_weights(model, base)


def test_the_seed_decides_the_result(tmp_path: Path) -> None:
    models = [small(tmp_path) for _ in range(3)]
    for model, seed in zip(models, (0, 0, 1), strict=True):
        fit(model, seed=seed, steps=2)
    assert same_weights(models[0], models[1])
    assert not same_weights(models[0], models[2])


def test_labelled_pairs_are_learned(tmp_path: Path) -> None:
    cosines = {}
    for same in (True, False):
        model = small(tmp_path)
        fit(model, seed=0, steps=20, pairs=[(*PAIR, same)])
        first, second = model.encode(list(PAIR), normalize_embeddings=True)
        cosines[same] = first @ second
    assert cosines[False] < cosines[True]


def test_an_interrupted_run_changes_nothing(tmp_path: Path) -> None:
    def interrupt(done: int, total: int) -> None:
        raise KeyboardInterrupt

    model = small(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        fit(model, seed=0, steps=3, progress=interrupt)
    assert same_weights(model, small(tmp_path))


def test_an_adapter_for_another_model_changes_nothing() -> None:
    layer = torch.nn.Linear(2, 2)
    before = layer.bias.clone()
    with pytest.raises(ValueError, match="does not fit"):
        apply_adapter(layer, {"bias.delta": torch.ones(2), "weight.delta": torch.ones(3, 3)})
    assert torch.equal(layer.bias, before)
