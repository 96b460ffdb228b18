from core.pairs.pair_set import main_categories
from core.pairs.suites import load_suite
from tests.helpers import pairs


def test_clusters_follow_shared_sentences_and_families():
    data = pairs(
        ("a", "b"), ("c", "d"), ("b", "e"), ("f", "g", "", "", "x"), ("h", "i", "", "", "x"), ("e", "c")
    )
    assert data.clusters.tolist() == [0, 0, 0, 1, 1, 0]


def test_a_sample_is_seeded_and_keeps_families_whole():
    roles = load_suite("roles")
    sample = roles.sample(100)
    assert len(sample) == 100
    assert sample.pairs == roles.sample(100).pairs
    assert (sample.frame.query("family != ''").groupby("family").size() != 6).sum() <= 1


def test_known_categories_come_first_and_the_rarest_of_many_are_left_out():
    assert main_categories(["zoo", "paraphrase", "swap"]) == ["swap", "paraphrase", "zoo"]
    assert "rare" not in main_categories([*map(str, range(30))] * 2 + ["rare"])


def test_one_sentence_in_most_pairs_does_not_make_them_one_cluster():
    assert len(set(pairs(*(("the query", f"answer {n}") for n in range(40))).clusters)) == 40
