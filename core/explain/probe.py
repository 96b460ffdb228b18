"""Can a linear classifier read who did what to whom from the pooled vector?"""

import tomllib
from dataclasses import asdict
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from ..analyses import stats
from ..analyses.stats import Array, Estimate
from ..config import DATA
from ..models.loading import HEAVY_IMPORTS
from ..models.memo import remember_json
from ..models.registry import ModelSpec
from ..scoring.methods import embedder

ACTIVE, BOTH, CROSSED, SHUFFLED = (
    "Active sentences",
    "Active and passive mixed",
    "Taught active, tested passive",
    "Shuffled labels",
)
_PARTNERS_A_VERB = 3


@cache
def sentences() -> pd.DataFrame:
    """Each target does, and undergoes, each verb in both voices. No test verb or partner is in training."""
    words = tomllib.loads((DATA / "why" / "probe.toml").read_text(encoding="utf-8"))
    rows = []
    for target, (number, verb), turn in product(
        words["targets"], enumerate(words["verbs"]), range(_PARTNERS_A_VERB)
    ):
        partners = words["partners"][number % 2 :: 2]
        partner = partners[(number // 2 * _PARTNERS_A_VERB + turn) % len(partners)]
        for acts, passive in product((True, False), repeat=2):
            agent, patient = (target, partner) if acts else (partner, target)
            text = f"{patient} was {verb} by {agent}." if passive else f"{agent} {verb} {patient}."
            rows.append((text[0].upper() + text[1:], target, verb, partner, acts, passive, number % 2 == 1))
    return pd.DataFrame(rows, columns=["text", "target", "verb", "partner", "acts", "passive", "test"])


def accuracy(vectors: Array, labels: Array, train: Array, test: Array) -> Estimate | None:
    """One logistic regression for each target, judged on the true labels of the test sentences."""
    with HEAVY_IMPORTS:
        from sklearn.linear_model import LogisticRegression
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler

    rows, guesses = sentences(), np.zeros(len(vectors), dtype=bool)
    for target in rows["target"].unique():
        own = (rows["target"] == target).to_numpy()
        probe = make_pipeline(StandardScaler(), LogisticRegression(max_iter=2000))
        guesses[own] = probe.fit(vectors[own & train], labels[own & train]).predict(vectors[own])
    return stats.rate((guesses == rows["acts"].to_numpy())[test], pd.factorize(rows["verb"])[0][test])


def probe(spec: ModelSpec) -> dict[str, Estimate]:
    rows = sentences()

    def run() -> dict[str, Any]:
        vectors = embedder(spec).vectors(rows["text"].tolist())
        acts, passive, test = (rows[column].to_numpy() for column in ("acts", "passive", "test"))
        found = {
            ACTIVE: accuracy(vectors, acts, ~test & ~passive, test & ~passive),
            BOTH: accuracy(vectors, acts, ~test, test),
            CROSSED: accuracy(vectors, acts, ~test & ~passive, test & passive),
            SHUFFLED: accuracy(vectors, np.random.default_rng(stats.SEED).permutation(acts), ~test, test),
        }
        return {name: asdict(value) for name, value in found.items() if value}

    stored = remember_json(spec, "probe", rows["text"].tolist(), run, version=2)
    return {name: Estimate(**value) for name, value in stored.items()}


def headline(found: dict[str, Estimate]) -> str:
    active, both, chance = found[ACTIVE], found[BOTH], found[SHUFFLED]
    if both.low > max(chance.value, 0.5):  # Each name acts in half of its sentences.
        verdict = (
            "Some of the roles survive pooling, and cosine ignores them"
            if both.value < 0.9
            else "The roles survive pooling"
        )
    elif active.low > max(chance.value, 0.5):
        verdict = "Word order survives pooling, but not the roles"
    else:
        verdict = "A linear probe finds neither order nor roles"
    return (
        f"{verdict}: a probe names who acts in {active.as_percent()} of unseen active sentences and "
        f"{both.as_percent()} with passives mixed in, against {stats.percent(chance.value)} on shuffled "
        "labels."
    )
