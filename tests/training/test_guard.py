"""Training the guard, and what the shipped one keeps. The pairs are model-written and model-labelled."""

import copy
from collections import Counter

import pytest
import torch
from sentence_transformers import CrossEncoder

import core
from core.models.adapter import apply_adapter
from core.pairs.suites import load_suite
from core.training.guard import fit_guard
from core.training.guard_pairs import CONFLICT, DETAIL, SAME, steps_of_pairs
from tests import tiny
from tests.helpers import SHARED, needs_shared

KEPT = [
    ("Alice married Bob", "Bob married Alice"),
    ("Google acquired YouTube", "YouTube was acquired by Google"),
    ("How can I meet Nora Quill?", "how do i meet nora quill"),
]
STOPPED = [
    ("Google acquired YouTube", "YouTube acquired Google"),
    ("The vaccine prevents the illness", "The vaccine does not prevent the illness"),
    ("Take 20 mg each morning", "Take 200 mg each morning"),
    ("Ferries from Turku to Visby", "Ferries from Visby to Turku"),
]


def kept(pairs):
    return core.score(pairs, "guard")["score"] >= 0.5


def test_the_pairs_are_seeded_and_of_all_three_verdicts():
    steps = list(steps_of_pairs(20, seed=0))
    assert steps == list(steps_of_pairs(20, seed=0)) != list(steps_of_pairs(20, seed=1))
    assert Counter(verdict for step in steps for *_, verdict in step).keys() == {CONFLICT, DETAIL, SAME}


def test_training_gives_one_output_and_leaves_the_base_alone(tmp_path):
    labels = ["contradiction", "entailment", "neutral"]
    folder = tiny.cross_encoder(tmp_path, labels, "roberta")
    base = CrossEncoder(str(folder), device="cpu")
    before = copy.deepcopy(base.state_dict())
    adapter = fit_guard(base, seed=0, steps=2)
    assert all(torch.equal(value, before[key]) for key, value in base.state_dict().items())
    apply_adapter(base.transformers_model, adapter)
    assert base.transformers_model(**base.tokenizer("a", "b", return_tensors="pt")).logits.shape == (1, 1)


def test_the_score_is_the_same_whichever_text_comes_first():
    pairs = KEPT + STOPPED
    assert kept(pairs).tolist() == [True] * len(KEPT) + [False] * len(STOPPED)
    there, back = (core.score(one, "guard")["score"] for one in (pairs, [pair[::-1] for pair in pairs]))
    assert there.tolist() == back.tolist()


@pytest.mark.parametrize(
    ("suite", "category", "least", "most"),
    [
        ("roles", "symmetric", 0.8, 1),
        ("roles", "swap", 0, 0.05),
        ("paper", "negation", 0, 0.1),
        ("paper", "numerical", 0, 0.1),
    ],
)
def test_the_share_that_is_kept(suite, category, least, most):
    data = load_suite(suite)
    assert least <= kept(data.where(data.frame["category"] == category)).mean() <= most


@needs_shared
def test_duplicate_questions_are_kept():
    lines = (SHARED / "public/quora/dev.tsv").read_text(encoding="utf-8", errors="replace").splitlines()
    duplicates = [tuple(line.split("\t")[1:3]) for line in lines[:1000] if line.startswith("1\t")]
    near = core.score(duplicates, "minilm").query("score >= 0.85")
    assert len(near) > 200
    assert kept(list(zip(near["text_a"], near["text_b"], strict=True))).mean() >= 0.95
