from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.pairs.suites import load_suite
from core.scoring import get_scorer
from core.scoring.records import distinct_texts
from core.scoring.vectors import unit
from core.studies import map as projection
from core.studies.map import Settings


def test_umap_is_seeded_safe_in_threads_and_keeps_duplicates_together():
    vectors = unit(np.random.default_rng(0).normal(size=(40, 8)))[[*range(40), 0]]
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: projection.umap(vectors, Settings(neighbours=100)), range(3))
    assert np.isfinite(first).all()
    assert (first[0] == first[-1]).all()
    assert all((first == other).all() for other in others)


@pytest.mark.parametrize("texts", [["a"], ["a", "b"], ["a", "A", "b"]])
def test_very_few_sentences_still_get_a_map(texts, tiny_model):
    points = projection.layout(get_scorer(tiny_model), texts, Settings())
    assert points.shape == (len(texts), 2)
    assert np.isfinite(points).all()


def test_other_settings_on_a_bundled_suite_need_no_model(no_models):
    texts, _ = distinct_texts(load_suite("paper").pairs)
    stored, tuned = (
        projection.layout(get_scorer("mpnet"), texts, s) for s in (Settings(), Settings(neighbours=5))
    )
    assert not np.allclose(stored, tuned)


def test_an_added_sentence_lands_by_its_twin():
    spec, (texts, _) = get_scorer("minilm"), distinct_texts(load_suite("paper").pairs)
    points = projection.layout(spec, texts, Settings())
    np.testing.assert_allclose(
        projection.place(spec, texts, points, [texts[0].upper()])[0], points[0], atol=0.01
    )
