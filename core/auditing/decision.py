"""All that an audit found, brought to one recommendation."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..analyses.judged import Judged
from ..analyses.stats import Estimate, percent
from ..models.registry import ModelSpec
from ..scoring.cost import seconds_per_character
from .advice import Advice, advise, replay_headline
from .collisions import Collisions
from .literals import SAME
from .replay import Replay
from .verifying import verify_pairs


def after_verifier(edits: Judged, verifier: ModelSpec) -> Judged:
    """A pair that is not called the same passes no threshold."""
    same = [check.verdict == SAME for check in verify_pairs(edits.data.pairs, verifier)]
    return Judged(edits.data, np.where(np.array(same, dtype=bool), edits.scores, -2))


@dataclass(frozen=True, eq=False)
class Decision:
    """Suspects are the verifier's own opinion, so by them it is always right. Edits and groups judge it."""

    spec: ModelSpec
    collisions: Collisions
    replay: Replay
    edits: Judged
    verified: Judged
    verifier: ModelSpec
    wrong_twin: Estimate | None
    """How often the model ranks a bundled passage's swapped twin first."""

    @cached_property
    def advice(self) -> Advice:
        through = self.edits.false_matches(self.collisions.threshold)
        return advise(self.collisions, self.replay, self.spec.name, self.verifier.name, through)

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

    def evidence(self) -> list[str]:
        """What the other views found, a sentence each."""
        found, cut = self.collisions, self.collisions.threshold
        said = [found.headline(self.spec.name), replay_headline(self.replay)]
        alone, checked = (judged.false_matches(cut) for judged in (self.edits, self.verified))
        before, after = (judged.matched(cut, judged.same) for judged in (self.edits, self.verified))
        if alone and checked:
            said.append(
                f"Of edits that change the meaning, {percent(alone.value)} get through, and with the "
                f"verifier {checked.as_percent()}."
            )
        if before and after:
            said.append(
                f"Of harmless edits, {percent(before.value)} are kept, and with it {after.as_percent()}."
            )
        if self.wrong_twin:
            said.append(
                f"In search, a passage's swapped twin ranks first for {self.wrong_twin.as_percent()} of the "
                "bundled questions. No threshold mends that."
            )
        if self.seconds_a_pair:
            said.append(f"The verifier adds roughly {float(f'{1000 * self.seconds_a_pair:.1g}'):g} ms a hit.")
        return said

    def sentence(self) -> str:
        return " ".join([*self.evidence(), self.advice.action])
