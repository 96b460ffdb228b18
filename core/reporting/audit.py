"""The sections of a report on an audit."""

import pandas as pd

from ..analyses.stats import percent
from ..auditing import stress
from ..auditing.audit import Audit
from ..figures.audit import by_difference, decision_chart, stress_chart
from .document import Section

MOST_SUSPECTS = 100
FAIRNESS = (
    "Suspects are the verifier's own opinion, so on the left it stops them all by definition. "
    "On the right it is judged on edits whose answers are known."
)


def _readable(kinds: pd.DataFrame) -> pd.DataFrame:
    rows = (
        (row.edit, row.meaning, stress.error_rate(row).as_percent(), percent(row.coverage))
        for row in kinds.itertuples()
    )
    return pd.DataFrame(rows, columns=["edit", "meaning", "judged wrongly", "texts that it applies to"])


def audit_sections(audit: Audit) -> list[Section]:
    found, decision, kinds = audit.collisions, audit.decision, audit.stress_table()
    listed = (
        f"The first {min(MOST_SUSPECTS, len(found.rows))} pairs follow, suspects first. The verifier errs "
        "too."
    )
    return [
        *(
            [Section("The decision", decision.sentence(), [FAIRNESS], decision_chart(decision))]
            if decision
            else []
        ),
        Section(
            "Real collisions",
            found.headline(audit.spec.name),
            [
                f"The texts are from {audit.data.name}.",
                *audit.cautions,
                *found.remarks(),
                *[listed] * bool(found.found),
            ],
            by_difference(found) if found.found else None,
            found.rows.head(MOST_SUSPECTS),
        ),
        Section(
            "Stress test",
            stress.headline(audit.judged, found.threshold),
            [audit.edits.remark],
            stress_chart(kinds) if len(kinds) else None,
            _readable(kinds),
        ),
    ]
