"""A report on pairs, on an audit, or on both."""

from ..analyses.verdict import Verdict
from ..auditing.audit import Audit
from .audit import audit_sections
from .document import render
from .pairs import pair_sections


def full_report(verdict: Verdict | None, audit: Audit | None) -> bytes:
    names, sections, specs = [], [], []
    if verdict:
        names.append(verdict.data.name)
        sections += pair_sections(verdict)
        specs += [model.spec for model in verdict.all]
    if audit:
        names.append(audit.data.name)
        sections += audit_sections(audit)
        specs += audit.specs
    return render(" and ".join(names), sections, specs)
