"""Can a linear classifier read who did what to whom from the pooled vector?"""

import tomllib
from dataclasses import asdict, dataclass
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from ...config import DATA
from ...evaluation import stats
from ...evaluation.stats import Array, Estimate
from ...models.loading import HEAVY_IMPORTS
from ...scoring.scorer import Scorer
from ...scoring.vectors import as_embedder

_PARTNERS_A_VERB = 3


@dataclass(frozen=True)
class Probe:
    """How often the classifier names who acts in unseen sentences, by what it was taught and tested on."""

    active: Estimate
    both_voices: Estimate
    crossed: Estimate
    """Taught on active sentences, tested on passive ones."""
    shuffled: Estimate
    """Taught on shuffled labels."""

    def beats_chance(self, accuracy: Estimate) -> bool:
        """Each name acts in half of its sentences, so chance is at least a half."""
        return accuracy.low > max(self.shuffled.value, 0.5)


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


def linear_probe(model: Scorer) -> Probe:
    """Train and test the classifiers on the model's vectors."""
    rows = sentences()

    def run() -> dict[str, Any]:
        vectors = as_embedder(model).vectors(rows["text"].tolist())
        acts, passive, test = (rows[column].to_numpy() for column in ("acts", "passive", "test"))
        found = {
            "active": accuracy(vectors, acts, ~test & ~passive, test & ~passive),
            "both_voices": accuracy(vectors, acts, ~test, test),
            "crossed": accuracy(vectors, acts, ~test & ~passive, test & passive),
            "shuffled": accuracy(vectors, np.random.default_rng(stats.SEED).permutation(acts), ~test, test),
        }
        return {name: asdict(value) for name, value in found.items() if value}

    stored = model.cache.json("probe", rows["text"].tolist(), run, version=2)
    return Probe(*(Estimate(**value) for value in stored.values()))  # By position: stored keys vary.
