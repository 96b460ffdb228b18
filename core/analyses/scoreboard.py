"""The remedies side by side, each judged on what it rejects and on what it keeps."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from ..models.memo import remember_json, uncached
from ..models.registry import DEFAULT_MODEL, ModelSpec, registry
from ..pairs.pair_set import PairSet, title
from ..pairs.suites import all_suites, load_suite
from ..scoring.cost import levelled, seconds_per_pair
from ..scoring.methods import scorer
from ..scoring.table import scores_of
from . import stats
from .judged import Judged, estimate_columns
from .stats import Estimate

STRICT_SHARE = 0.9


def remedies() -> list[ModelSpec]:
    """Plain mean pooling, then the remedies."""
    return [registry()[DEFAULT_MODEL], *(spec for spec in registry().values() if spec.remedy)]


def remedy_name(spec: ModelSpec) -> str:
    return spec.remedy or "Mean pooling"


@cache
def roles_and_other_edits() -> PairSet:
    roles, paper = load_suite("roles"), load_suite("paper")
    return roles.plus(paper.where(~paper.frame["category"].isin(roles.frame["category"])))


def strict_threshold(spec: ModelSpec) -> float:
    """The usual threshold, raised until it rejects nine in ten of the `swaps` suite's swaps."""
    suite = load_suite("swaps")
    scores = scores_of(suite.where(suite.frame["category"] == "swap"), spec)
    return max(spec.threshold, float(np.nanquantile(scores, STRICT_SHARE, method="inverted_cdf")) + 1e-6)


@dataclass(frozen=True)
class Profile:
    """What a method costs, and whether it still does an embedding's ordinary job."""

    milliseconds: float
    bytes_per_sentence: float
    retrieval: Estimate | None


def profile(spec: ModelSpec) -> Profile:
    """Retrieval: how often each bundled sentence's paraphrase ranks first among all the paraphrases."""
    bundled = all_suites()
    queries, answers = zip(*bundled.where(bundled.frame["category"] == "paraphrase").pairs, strict=True)

    def measure() -> dict[str, Any]:
        with uncached():
            records = scorer(spec).measure([(query, answer) for query in queries for answer in answers])
            size = scorer(spec).bytes_per_sentence(queries)
        scores = np.nan_to_num(records["score"], nan=-np.inf).reshape(len(queries), -1)
        others = np.where(np.eye(len(queries), dtype=bool), -np.inf, scores).max(axis=1)
        return {"first": (scores.diagonal() > others).tolist(), "bytes": size}

    found = remember_json(spec, "profile", [*queries, *answers], measure)
    return Profile(1000 * seconds_per_pair(spec), found["bytes"], stats.rate(np.array(found["first"])))


@dataclass(frozen=True)
class Entry:
    spec: ModelSpec
    threshold: float
    measure: str
    """What `accuracy` is: triplet accuracy without unrelated sentences or, with no triplets, AUC."""
    accuracy: Estimate | None
    right: Mapping[str, Estimate | None]
    """For each category and label: the share rejected or kept, whichever is right."""
    more: Mapping[str, Estimate | None]
    profile: Profile | None


def entry(
    spec: ModelSpec, rows: pd.DataFrame, judged: Judged, threshold: float, cost: Profile | None
) -> Entry:
    right = {}
    for category in judged.categories():
        among = judged.of(category)
        if (among & judged.different).any():
            right[f"{title(category)} rejected"] = judged.rejected(threshold, among & judged.different)
        if (among & judged.same).any():
            right[f"{title(category)} kept"] = judged.matched(threshold, among & judged.same)
    clusters = judged.data.clusters
    more = {
        "all_triplets": judged.triplet_accuracy(),
        "coverage": stats.rate(judged.scored, clusters),
        "second_stage": stats.rate(rows["forward"].notna().to_numpy(), clusters) if spec.verifier else None,
        "paraphrase_retrieval": cost.retrieval if cost else None,
    }
    if (judged.data.frame["family"] != "").any() and (
        triplets := judged.triplet_accuracy(~judged.of("unrelated"))
    ):
        return Entry(spec, threshold, "Triplet accuracy", triplets, right, more, cost)
    return Entry(spec, threshold, "AUC", judged.auc(), right, more, cost)


def ranked(entries: list[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda one: -one.accuracy.value if one.accuracy else 0)


def milliseconds(entries: list[Entry]) -> dict[str, float]:
    """For each model whose cost is known: its time a pair, with no difference that may be noise."""
    return levelled({one.spec.name: one.profile.milliseconds for one in entries if one.profile})


def headline(entries: list[Entry]) -> str:
    known = [(one, one.accuracy) for one in ranked(entries) if one.accuracy]
    plain = next((accuracy for one, accuracy in known if not one.spec.remedy), None)
    if plain is None or len(known) < 2:
        return "Ranking the remedies needs pairs labelled same and different, and a remedy that has been run."
    best, accuracy = known[0]
    tied = [remedy_name(one.spec) for one, other in known[1:] if other.high >= accuracy.low]
    no_better = sum(bool(one.spec.remedy) and other.low <= plain.high for one, other in known)
    cost = f", at about {milliseconds(entries)[best.spec.name]:g} ms a pair" if best.profile else ""
    level = f", level with {tied[0]}" if len(tied) == 1 else ""
    triplets = best.measure != "AUC"
    measure = "triplet accuracy" if triplets else "AUC"
    top = accuracy.as_percent() if triplets else accuracy.as_number(2)
    usual = stats.percent(plain.value) if triplets else f"{plain.value:.2f}"
    if no_better == len(known) - 1:
        return f"Here no remedy clearly beats mean pooling's {measure} of {usual}. The best gets {top}."
    return (
        f"{remedy_name(best.spec)} leads{level}: {measure} {top}{cost}. Mean pooling gets {usual}, and "
        f"{no_better} of the {len(known) - 1} methods do not clearly beat it."
    )


def pair_headline(scores: Mapping[ModelSpec, float]) -> str:
    """How many of the methods match one pair. One that abstains counts nowhere."""
    matches = [score >= spec.threshold for spec, score in scores.items() if not np.isnan(score)]
    return f"{sum(matches)} of {len(matches)} methods call this pair a match." if matches else ""


def remarks(entries: list[Entry]) -> str:
    said = []
    for one in entries:
        swaps, passives = one.right.get("Swap rejected"), one.right.get("Passive or converse kept")
        if one.spec.pooling == "concatenated" and swaps and passives:
            said.append(
                f"Concatenation reacts to order alone: it rejects {stats.percent(swaps.value)} of swaps, and "
                f"{stats.percent(1 - passives.value)} of same-meaning passives too."
            )
        if (covered := one.more["coverage"]) and covered.value < 1:
            said.append(
                f"{one.spec.name} scores {covered.as_percent()} of the pairs and abstains on the rest."
            )
        if reached := one.more["second_stage"]:
            said.append(f"In the cascade, {reached.as_percent()} of the pairs reach the NLI model.")
    return " ".join(said)


def table(entries: list[Entry]) -> pd.DataFrame:
    def row(one: Entry) -> dict[str, Any]:
        cells: dict[str, Any] = {
            "remedy": remedy_name(one.spec),
            "model": one.spec.name,
            "threshold": one.threshold,
        }
        if one.profile:
            cells |= {
                "ms_per_pair": milliseconds(entries)[one.spec.name],
                "bytes_per_sentence": one.profile.bytes_per_sentence,
            }
        for name, found in {one.measure: one.accuracy, **one.right, **one.more}.items():
            cells |= estimate_columns(name.lower().replace(",", "").replace(" ", "_"), found)
        return cells

    return pd.DataFrame(map(row, entries))
