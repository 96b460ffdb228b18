"""All that an audit found, brought to one recommendation."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..evaluation.labelled_scores import LabelledScores
from ..evaluation.stats import Estimate
from ..scoring.cost import seconds_per_character
from ..scoring.scorer import Scorer
from .collisions import Collisions
from .literals import SAME
from .recommendation import Recommendation, recommend
from .replay import Replay
from .verifying import verify_pairs


def after_verifier(edits: LabelledScores, verifier: Scorer) -> LabelledScores:
    """A pair that is not called the same passes no threshold."""
    same = [check.verdict == SAME for check in verify_pairs(edits.data.pairs, verifier)]
    return LabelledScores(edits.data, np.where(np.array(same, dtype=bool), edits.scores, -2))


@dataclass(frozen=True, eq=False)
class Decision:
    """Suspects are the verifier's own opinion, so by them it is always right. Edits and groups judge it."""

    model: Scorer
    collisions: Collisions
    replay: Replay
    edits: LabelledScores
    verified: LabelledScores
    verifier: Scorer
    wrong_twin: Estimate | None
    """How often the model ranks a bundled passage's swapped twin first."""

    @cached_property
    def recommendation(self) -> Recommendation:
        """The threshold to use, and whether to verify."""
        return recommend(self.collisions, self.replay)

    @cached_property
    def seconds_a_pair(self) -> float:
        """The verifier's time for a pair as long as these texts."""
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
        for suffix, scores in (("", self.edits), ("_verified", self.verified)):
            for name, side in (
                ("changed_edits_through", scores.different),
                ("harmless_edits_kept", scores.same),
            ):
                curve[name + suffix] = passing(scores.scores[side]) / side.sum() if side.any() else np.nan
        return curve
