import numpy as np

from core.evaluation.labelled_scores import LabelledScores
from core.presentation.paradox import answer
from core.studies import cross_encoders, paradox
from tests.helpers import pairs, result_with

DATA = pairs(
    ("a", "b", "same", "paraphrase", "1"),
    ("a", "c", "different", "swap", "1"),
    ("a", "d", "different", "unrelated", "1"),
    ("e", "f", "same", "paraphrase", "2"),
    ("e", "g", "different", "swap", "2"),
    ("e", "h", ""),
)
SCORES = result_with(DATA, np.array([0.8, 0.9, 0.1, 0.85, 0.85, 0.99]))


def test_a_score_at_the_threshold_matches_and_unlabelled_pairs_do_not_count():
    assert (SCORES.false_matches(0.85).value, SCORES.false_matches(0.85).n) == (2 / 3, 3)
    assert SCORES.missed_matches(0.85).value == 0.5


def test_triplets_stay_within_a_family_and_a_tie_fails():
    assert (SCORES.triplet_accuracy().value, SCORES.triplet_accuracy().n) == (1 / 3, 3)


def test_an_abstention_counts_nowhere():
    assert LabelledScores(DATA, np.array([0.8, np.nan, 0.1, 0.85, np.nan, 0])).false_matches(0.85).n == 1


def test_a_category_is_ranked_against_the_related_pairs_of_the_other_label():
    assert cross_encoders.auc_by_category([SCORES]).iloc[0].to_dict() == {
        "swap": 0.125,
        "paraphrase": 0.125,
        "unrelated": 1,
    }


def test_the_answer_follows_the_data_and_needs_enough_of_it():
    assert answer(SCORES.model, paradox.measure(SCORES)).text.startswith(
        "Too close to call. The embedding model Word overlap scores opposite meanings 0.88 on average, and "
        "true paraphrases 0.82"
    )
    many = pairs(*((f"a{n}", f"b{n}", "same" if n % 2 else "different") for n in range(40)))
    scores = np.tile([0.9, 0.8], 20)
    assert answer(SCORES.model, paradox.measure(LabelledScores(many, scores))).text.startswith("Yes.")
    assert answer(SCORES.model, paradox.measure(LabelledScores(many, 1 - scores))).text.startswith("No.")


def test_worst_errors_come_first():
    errors = SCORES.errors(0.85)
    assert errors[["error", "text_b"]].to_numpy().tolist() == [
        ["false match", "c"],
        ["false match", "g"],
        ["missed match", "b"],
    ]
