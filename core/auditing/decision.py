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
        cleared = int(found.rows["suspect"].eq(False).sum())
        said = [
            f"At {cut:g}, cosine alone matches {len(found.suspects):,} suspect and {cleared:,} cleared pairs."
        ]
        alone, checked = (judged.false_matches(cut) for judged in (self.edits, self.verified))
        if found.found or checked:
            said.append(f"The verifier adds about {1000 * self.seconds_a_pair:.0f} ms a match.")
        if alone and checked:
            said.append(
                f"With it, {checked.as_percent()} of meaning-changing edits get through, against "
                f"{percent(alone.value)} without."
            )
        before, after = (judged.matched(cut, judged.same) for judged in (self.edits, self.verified))
        if before and after:
            said.append(f"It keeps {after.as_percent()} of harmless edits, against {percent(before.value)}.")
        return " ".join(said)
