import numpy as np
import pandas as pd

from core.models import cache
from core.models.running import uncached
from core.pairs.suites import load_suite
from core.scoring import get_scorer
from core.studies.layers import length, probe, tables
from tests.helpers import pairs


def test_stored_layers_match_a_live_run():
    model, ten = get_scorer("minilm"), tables.studied(load_suite("paper"), "swap")
    with uncached():
        live = tables.layers(model, ten)
    pd.testing.assert_frame_equal(live, tables.layers(model, ten), atol=1e-4)
    pooled = live[live["measure"] == "pooled"]["cosine"]
    assert pooled.iloc[0] > 0.999
    assert abs(pooled.iloc[-1] - 0.9877) < 0.0005


def test_a_typed_pairs_tokens_stay_out_of_the_cache(tiny_model, empty_cache):
    assert "alice" in tables.tokens(get_scorer(tiny_model), ("alice paid bob", "bob paid alice")).a
    tables.layers(get_scorer(tiny_model), pairs(("alice paid bob", "bob paid alice")))
    cache.user_cache().close()
    assert b"alice" not in b"".join(file.read_bytes() for file in empty_cache.iterdir())


def test_context_stops_growing_at_the_models_limit(tiny_model):
    rows = length.by_length(get_scorer(tiny_model), pairs(("alice paid bob", "bob paid alice")))
    assert rows["words"].tolist() == [0, 8]


def test_the_probe_is_tested_on_unseen_verbs_and_partners():
    rows = probe.sentences()
    for column in ("verb", "partner"):
        assert set(rows[rows["test"]][column]).isdisjoint(rows[~rows["test"]][column])
    assert rows["acts"].mean() == 0.5
    assert rows["text"].is_unique


def test_the_probe_finds_planted_roles_and_none_in_noise():
    rows = probe.sentences()
    acts, test = rows["acts"].to_numpy(), rows["test"].to_numpy()
    noise = np.random.default_rng(0).normal(size=(len(rows), 10))
    assert probe.accuracy(noise + 3 * acts[:, None], acts, ~test, test).value > 0.99
    assert abs(probe.accuracy(noise, acts, ~test, test).value - 0.5) < 0.07
