"""The verdict on each claim, for each model that it is about."""

import pandas as pd

from ..errors import ModelUnavailable, NotMeasured
from ..models.policy import policy
from ..models.registry import ModelSpec
from .checks import checks
from .evidence import Evidence

HOLDS, DIFFERS, NOT_MEASURED = "holds", "differs", "not measured"
COLUMNS = ["section", "claim", "model", "paper", "measured", "verdict", "rule", "basis"]


def checked_models() -> list[ModelSpec]:
    return list(dict.fromkeys(spec for check in checks() for spec in check.models))


def measure_all(spec: ModelSpec) -> bool:
    """Run all that the claims need of a model, so that `claims` finds it. Raises if that cannot be done."""
    evidence = Evidence(spec)
    return all(check.measure(evidence) for check in checks() if spec in check.models)


def claims() -> pd.DataFrame:
    """Downloads nothing: a model that is neither stored nor on this machine is "not measured"."""
    evidence = {spec: Evidence(spec) for spec in checked_models()}
    unmeasured, rows = set(), []
    for check in checks():
        for spec in check.models:
            measured, verdict = None, NOT_MEASURED
            try:
                if spec not in unmeasured:
                    with policy(download=False):
                        measured, holds = check.measure(evidence[spec])
                    verdict = HOLDS if holds else DIFFERS
            except (NotMeasured, ModelUnavailable):
                unmeasured.add(spec)
            stated = str(check.paper(evidence[spec]))
            rule = f"Holds if {check.rule}."
            rows.append((check.section, check.claim, spec.name, stated, measured, verdict, rule, check.basis))
    return pd.DataFrame(rows, columns=COLUMNS, dtype=object)


def headline(found: pd.DataFrame) -> str:
    counts = found["verdict"].value_counts()
    main = set(found.loc[found["section"] == "§4.2", "verdict"]) - {NOT_MEASURED}
    state = "is not measured" if not main else "holds" if main == {HOLDS} else "does not hold for every model"
    return (
        f"The paper's headline, that swaps outscore paraphrases, {state}. Of the checks that could be run, "
        f"{counts.get(HOLDS, 0)} hold and {counts.get(DIFFERS, 0)} differ; {counts.get(NOT_MEASURED, 0)} "
        "more wait for models that are not measured yet."
    )
