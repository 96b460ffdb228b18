"""A whole audit, for the command line, the API and the report."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import pandas as pd

from ..analyses.judged import Judged
from ..models.facts import facts
from ..models.loading import network
from ..models.memo import remember_json
from ..models.registry import ModelSpec
from ..reading import TextSet
from ..reading.wording import counted
from ..scoring.caveats import language_warning
from ..scoring.table import scores_of
from . import retrieval, stress
from .collisions import BUDGET, NEIGHBOURS, STANDINGS, Collisions, collide, verify
from .decision import Decision, after_verifier
from .replay import Replay, replay, with_verifier
from .verifying import check_verifier

FORMAT = 1
_TOKENISED_AT_ONCE = 500


def cautions(spec: ModelSpec, texts: Sequence[str], verifier: ModelSpec | None) -> list[str]:
    """What about the texts makes the audit less sure."""

    def count() -> list[int]:
        model, distinct, cut, unread = network(spec), list(dict.fromkeys(texts)), 0, 0
        room = model.limit - model.special_tokens(pair=False) - len(model.token_ids([spec.prefix.strip()])[0])
        odd = [text for text in distinct if len(text) >= room or not text.isascii()]
        for start in range(0, len(odd), _TOKENISED_AT_ONCE):
            for ids in model.token_ids(odd[start : start + _TOKENISED_AT_ONCE]):
                cut, unread = cut + (len(ids) > room), unread + (model.unknown_id in ids)
        return [cut, unread]

    cut, unread = remember_json(spec, "truncated", texts, count, doing="checking lengths", version=2)
    said = []
    if cut:
        said.append(
            f"{spec.name} truncated {counted(cut, 'text')}: it reads only the first "
            f"{facts(spec).token_limit} tokens, so texts that differ after that collide."
        )
    if unread:
        said.append(
            f"{spec.name} has no token for some characters in {counted(unread, 'text')}, so texts that "
            "differ only in those collide."
        )
    # An English verifier matters only where the model itself knows other languages.
    return said + (language_warning(spec, texts) or (language_warning(verifier, texts) if verifier else []))


@dataclass(frozen=True, eq=False)
class Audit:
    data: TextSet
    spec: ModelSpec
    collisions: Collisions
    replay: Replay
    edits: stress.Edits
    judged: Judged
    """The model's scores on the edits."""
    decision: Decision | None
    """None without a verifier."""
    cautions: list[str]

    @property
    def specs(self) -> list[ModelSpec]:
        return [self.spec, *([self.decision.verifier] if self.decision else [])]

    def stress_table(self) -> pd.DataFrame:
        return stress.by_kind(self.edits, self.judged, self.collisions.threshold)

    def as_dict(self) -> dict[str, Any]:
        def records(rows: pd.DataFrame) -> Any:
            return json.loads(rows.to_json(orient="records"))

        found, decision = self.collisions, self.decision
        return {
            "swaplens_format": FORMAT,
            "model": self.spec.name,
            "verifier": decision and decision.verifier.name,
            "threshold": found.threshold,
            "texts": found.texts,
            "distinct": found.distinct,
            "duplicates": found.texts - found.distinct,
            "neighbour_cap": found.cap,
            "capped_texts": found.capped,
            "found": found.found,
            "suspects": len(found.suspects),
            "unverified": found.unverified,
            "verdicts": {verdict: found.count(verdict) for verdict in STANDINGS if verdict},
            "collisions": records(found.rows),
            "replay": records(self.replay.table()),
            "stress_test": {
                "texts_read": self.edits.read,
                "texts_edited": self.edits.edited,
                "kinds": records(self.stress_table()),
            },
            "decision": decision
            and {
                "sentence": decision.sentence(),
                "recommendation": asdict(decision.advice),
                "wrong_twin_rate": decision.wrong_twin and decision.wrong_twin.value,
                "thresholds": records(decision.curve()),
            },
            "warnings": self.cautions,
            "notes": [asdict(note) for note in self.data.notes],
        }


def run_audit(
    data: TextSet,
    spec: ModelSpec,
    threshold: float,
    verifier: ModelSpec | None,
    budget: int = BUDGET,
    cap: int = NEIGHBOURS,
) -> Audit:
    texts = data.texts
    if verifier:
        check_verifier(verifier)
    found, edits = collide(spec, texts, threshold, cap), stress.make_edits(texts)
    judged, played = Judged(edits.pairs, scores_of(edits.pairs, spec)), replay(data, spec, found)
    decision = None
    if verifier:
        found = verify(found, verifier, budget)
        played = with_verifier(played, found, verifier, budget)
        twin = retrieval.share(retrieval.outcomes(spec), retrieval.WRONG)
        decision = Decision(spec, found, played, judged, after_verifier(judged, verifier), verifier, twin)
    return Audit(data, spec, found, played, edits, judged, decision, cautions(spec, texts, verifier))
