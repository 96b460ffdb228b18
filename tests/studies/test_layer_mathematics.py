import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.models.registry import registry
from core.models.resolve import resolve
from core.studies.layers import measures, states
from tests import tiny

quick = settings(derandomize=True, max_examples=25, deadline=None)
seeds = st.integers(0, 2**31)
sentences = st.lists(st.sampled_from(tiny.WORDS), min_size=2, max_size=12).map(" ".join)


@quick
@given(seeds, st.integers(1, 20))
def test_pooling_is_invariant_to_permuting_the_token_vectors(seed, count):
    rng = np.random.default_rng(seed)
    tokens = rng.normal(size=(count, 8))
    np.testing.assert_allclose(
        states.mean_pool(rng.permutation(tokens)), states.mean_pool(tokens), atol=1e-12
    )


@quick
@given(st.lists(sentences, min_size=2, max_size=4))
def test_padding_changes_nothing_and_our_mean_is_the_librarys_vector(tiny_model, texts):
    spec = resolve(tiny_model)
    network = states.transformer(spec)
    padded = network.model(network.features(texts))
    ours = [states.mean_pool(states.read(spec, text).layers[-1]) for text in texts]
    masked = states.mean_pool(padded["token_embeddings"].detach().numpy(), padded["attention_mask"].numpy())
    np.testing.assert_allclose(masked, ours, atol=1e-5)
    np.testing.assert_allclose(network.model.encode(texts), ours, atol=1e-5)


@pytest.mark.parametrize("name", ["minilm", "e5-small"])
def test_our_mean_points_where_a_real_models_vector_does(name):
    spec = registry()[name]
    library = states.transformer(spec).model.encode(spec.prefix + "Ann paid Bo")
    assert states.cosine(
        states.mean_pool(states.read(spec, "Ann paid Bo").layers[-1]), library
    ) == pytest.approx(1, abs=1e-6)


@quick
@given(sentences)
def test_without_positions_any_order_gives_exactly_one(tiny_model, text):
    found = measures.controls(resolve(tiny_model), text, measures.shuffled(text))
    assert found["same_tokens"]
    assert (found["static"], found["positions_off"]) == (1, 1)


def test_rotary_positions_can_be_switched_off_and_relative_ones_cannot(tmp_path):
    rotary, relative = (
        resolve(str(tiny.bi_encoder(tmp_path / kind, model_type=kind))) for kind in ("nomic_bert", "mpnet")
    )
    found = measures.controls(rotary, "alice paid bob", "bob paid alice")
    assert found["model"] < found["positions_off"] == 1
    assert measures.controls(relative, "alice paid bob", "bob paid alice")["positions_off"] is None


@quick
@given(st.floats(0, 0.5), st.floats(0, 0.5))
def test_the_prediction_is_exact_for_orthogonal_perturbations(first, second):
    content, a, b = np.array([1.0, 0, 0]), np.array([1, first, 0]), np.array([1, 0, second])
    ratio, predicted = measures.split(a, b, content)
    assert (ratio, predicted) == pytest.approx(((first + second) / 2, float(states.cosine(a, b))))


def test_the_theorem_needs_the_same_tokens(tiny_model):
    spec = resolve(tiny_model)
    found = measures.theorem(spec, "alice paid bob", "bob paid alice")
    assert found["predicted"] == pytest.approx(found["observed"], abs=0.01)
    assert measures.theorem(spec, "alice paid bob", "bob paid bob") is None


def test_repeated_tokens_are_matched_in_order():
    assert states.twins([1, 2, 1, 3, 1], [2, 1, 1]) == [1, 0, 2, None, None]
