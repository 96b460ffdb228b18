"""The sections of a report on an audit."""

import pandas as pd

from ..analyses.stats import percent
from ..auditing import advice, stress
from ..auditing.audit import Audit
from ..auditing.collisions import STANDINGS, Collisions
from ..auditing.decision import Decision
from ..figures.audit import by_difference, replay_chart, stress_chart
from ..pairs.words import excerpts
from .document import Section

MOST_SUSPECTS = 100


def _readable(kinds: pd.DataFrame) -> pd.DataFrame:
    rows = (
        (row.edit, row.meaning, stress.error_rate(row).as_percent(), percent(row.coverage))
        for row in kinds.itertuples()
    )
    return pd.DataFrame(rows, columns=["edit", "meaning", "judged wrongly", "texts that it applies to"])


def _listed(found: Collisions) -> pd.DataFrame:
    rows = (
        (*excerpts(row.text_a, row.text_b), row.score, row.difference, STANDINGS[row.verdict])
        for row in found.rows.head(MOST_SUSPECTS).itertuples()
    )
    return pd.DataFrame(rows, columns=["text A", "text B", "cosine", "difference", "verdict"])


def _decision(decision: Decision, cautions: list[str]) -> Section:
    chosen = decision.advice
    return Section(
        "The decision", chosen.action, [chosen.reason, *decision.evidence(), *cautions], code=chosen.code
    )


def audit_sections(audit: Audit) -> list[Section]:
    found, decision, kinds = audit.collisions, audit.decision, audit.stress_table()
    listed = (
        f"The first {min(MOST_SUSPECTS, len(found.rows))} pairs follow, conflicts first, and long texts only "
        "where they differ. The verifier errs too."
    )
    return [
        *([_decision(decision, audit.cautions)] if decision else []),
        Section(
            "Replay",
            advice.replay_headline(audit.replay),
            advice.replay_remarks(audit.replay),
            replay_chart(audit.replay),
            advice.replay_table(audit.replay),
        ),
        Section(
            "Real collisions",
            found.headline(audit.spec.name),
            [
                f"The texts are from {audit.data.name}.",
                *([] if decision else audit.cautions),
                *found.remarks(),
                *[listed] * bool(found.found),
            ],
            by_difference(found) if found.found else None,
            _listed(found),
        ),
        Section(
            "Stress test",
            stress.headline(audit.judged, found.threshold),
            [audit.edits.remark],
            stress_chart(kinds) if len(kinds) else None,
            _readable(kinds),
        ),
    ]
