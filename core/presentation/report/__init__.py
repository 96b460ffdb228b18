"""One HTML file that opens offline."""

from ...auditing.audit import Audit
from ...evaluation.verdict import Verdict
from .audit import audit_sections
from .document import render
from .verdict import verdict_sections


def html_report(verdict: Verdict | None = None, audit: Audit | None = None) -> bytes:
    """A report on pairs, on an audit, or on both."""
    names, sections, models = [], [], []
    if verdict:
        names.append(verdict.data.name)
        sections += verdict_sections(verdict)
        models += [result.model for result in verdict.all]
    if audit:
        names.append(audit.data.name)
        sections += audit_sections(audit)
        models += filter(None, [audit.model, audit.verifier])
    return render(f"swaplens report: {' and '.join(names)}", sections, models)
