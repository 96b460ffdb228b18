"""What each threshold lets through and keeps, with and without the verifier."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..analyses.judged import Judged
from ..analyses.stats import percent
from ..models.registry import ModelSpec
from ..scoring.cost import seconds_per_character
from ..scoring.table import scores_of
from .collisions import Collisions


def after_verifier(edits: Judged, verifier: ModelSpec) -> Judged:
    """A pair that the verifier rejects passes no threshold."""
    return Judged(
        edits.data, np.where(scores_of(edits.data, verifier) >= verifier.threshold, edits.scores, -2)
    )


@dataclass(frozen=True, eq=False)
class Decision:
    """Suspects are the verifier's own opinion, so by them it is always right. The edits judge it fairly."""

    collisions: Collisions
    edits: Judged
    verified: Judged
    verifier: ModelSpec

    @cached_property
    def seconds_a_pair(self) -> float:
        rows = self.collisions.rows if len(self.collisions.rows) else self.edits.data.frame
        characters = np.mean(
            [len(a) + len(b) for a, b in zip(rows["text_a"], rows["text_b"], strict=True)] or [0]
        )
        return float(characters) * seconds_per_character(self.verifier)

    def curve(self) -> pd.DataFrame:
        """Real collisions are only known from the audit's threshold up."""
        rows, lowest = self.collisions.rows, self.collisions.threshold
        cuts = np.unique([*np.arange(min(lowest, 0.7), 1.0001, 0.005).round(4), lowest])
        curve = pd.DataFrame({"threshold": cuts})

        def passing(scores: object) -> pd.Series:
            ordered = np.sort(np.asarray(scores, dtype=float))
            return pd.Series(len(ordered) - np.searchsorted(ordered, cuts))

        for name, among in (("suspects_through", True), ("matches_kept", False)):
            curve[name] = passing(rows["score"][rows["suspect"].eq(among)]).where(cuts >= lowest)
        curve["verifier_seconds"] = (passing(rows["score"]) * self.seconds_a_pair).where(cuts >= lowest)
        for suffix, judged in (("", self.edits), ("_verified", self.verified)):
            for name, side in (
                ("changed_edits_through", judged.different),
                ("harmless_edits_kept", judged.same),
            ):
                curve[name + suffix] = passing(judged.scores[side]) / side.sum() if side.any() else np.nan
        return curve

    def sentence(self) -> str:
        found, cut = self.collisions, self.collisions.threshold
        opening = (
            f"At {cut:g}, cosine alone lets {len(found.suspects):,} suspects through and keeps "
            f"{int(found.rows['suspect'].eq(False).sum()):,} that the verifier clears"
        )
        cost = f"adds about {1000 * self.seconds_a_pair:.0f} ms a match"
        alone, checked = (judged.false_matches(cut) for judged in (self.edits, self.verified))
        if not (alone and checked):
            return f"{opening}; the verifier stops the suspects and {cost}." if found.found else f"{opening}."
        before, after = (judged.matched(cut, judged.same) for judged in (self.edits, self.verified))
        kept = (
            f" and harmless ones kept from {percent(before.value)} to {after.as_percent()}"
            if before and after
            else ""
        )
        return (
            f"{opening}; the verifier {cost}, and takes meaning-changing edits let through from "
            f"{percent(alone.value)} to {checked.as_percent()}{kept}."
        )
