"""The verdict on each claim, for each model that it is about."""

from dataclasses import dataclass
from typing import Any

from ...errors import ModelUnavailable, NotMeasured
from ...models.running import run_options
from ...scoring.scorer import Scorer
from .checks import checks
from .evidence import Evidence


@dataclass(frozen=True)
class Claim:
    """One check of one model."""

    name: str
    model: Scorer
    printed: dict[str, Any]
    """What the paper gives for the model."""
    holds: bool | None
    """None if the model is not measured."""
    measured: dict[str, Any]


def measure_all(model: Scorer) -> bool:
    """Run all that the claims need of a model, so that `check_claims` finds it. Raises if it cannot."""
    evidence = Evidence(model)
    return all(check(evidence) for check, models in checks().values() if model in models)


def check_claims() -> list[Claim]:
    """Downloads nothing: a model that is neither stored nor on this machine is not measured."""
    evidence = {model: Evidence(model) for _, models in checks().values() for model in models}
    unmeasured, claims = set(), []
    for name, (check, models) in checks().items():
        for model in models:
            holds, measured = None, dict[str, Any]()
            try:
                if model not in unmeasured:
                    with run_options(download=False):
                        holds, measured = check(evidence[model])
            except (NotMeasured, ModelUnavailable):
                unmeasured.add(model)
            verdict = None if holds is None else bool(holds)
            claims.append(Claim(name, model, evidence[model].printed, verdict, measured))
    return claims
