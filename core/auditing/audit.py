"""A whole audit, for the command line, the API and the report."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import pandas as pd

from ..analyses.judged import Judged
from ..edits.language import mostly_english
from ..models.facts import facts
from ..models.loading import network
from ..models.memo import remember_json
from ..models.registry import ModelSpec
from ..reading import TextSet
from ..scoring.table import scores_of
from . import stress
from .collisions import BUDGET, NEIGHBOURS, Collisions, check_verifier, collide, verify
from .decision import Decision, after_verifier

FORMAT = 1
_TOKENISED_AT_ONCE = 500


def cautions(spec: ModelSpec, texts: Sequence[str]) -> list[str]:
    """What about the texts makes the audit less sure."""

    def count_truncated() -> int:
        model = network(spec)
        room = model.limit - model.special_tokens(pair=False) - len(model.token_ids([spec.prefix.strip()])[0])
        long = [text for text in dict.fromkeys(texts) if len(text.encode(errors="replace")) >= room]
        chunks = (
            long[start : start + _TOKENISED_AT_ONCE] for start in range(0, len(long), _TOKENISED_AT_ONCE)
        )
        return sum(len(ids) > room for chunk in chunks for ids in model.token_ids(chunk))

    said = []
    if cut := remember_json(spec, "truncated", texts, count_truncated, doing="checking lengths"):
        said.append(
            f"{spec.name} truncated {cut:,} texts: it reads only the first {facts(spec).token_limit} tokens, "
            "so texts that differ after that collide."
        )
    if not mostly_english(texts):
        said.append(
            "These texts do not look like English sentences. The registry's verifiers, the names of the "
            "differences and the edits are for English, so treat the suspects with extra doubt. The "
            "multilingual model embeds other languages."
        )
    return said


@dataclass(frozen=True, eq=False)
class Audit:
    data: TextSet
    spec: ModelSpec
    collisions: Collisions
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
            "collisions": records(found.rows),
            "stress_test": {
                "texts_read": self.edits.read,
                "texts_edited": self.edits.edited,
                "kinds": records(self.stress_table()),
            },
            "decision": decision
            and {"sentence": decision.sentence(), "thresholds": records(decision.curve())},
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
    judged, decision = Judged(edits.pairs, scores_of(edits.pairs, spec)), None
    if verifier:
        found = verify(found, verifier, budget)
        decision = Decision(found, judged, after_verifier(judged, verifier), verifier)
    return Audit(data, spec, found, edits, judged, decision, cautions(spec, texts))
