"""Checking the paper."""

from .console import show, show_json, working
from .options import Json

FORMAT = 1


def paper(as_json: Json = False) -> None:
    """Check each claim of the paper against measurement. Downloads nothing."""
    from ..models.hub import prefetch_command
    from ..paper.claims import NOT_MEASURED, claims, headline
    from ..paper.evidence import citation

    with working():
        found = claims()
    if as_json:
        show_json({"swaplens_format": FORMAT, "paper": citation(), "claims": found.to_dict("records")})
        return
    show(f"{citation()}\n\n{headline(found)}")
    unmeasured = found["verdict"] == NOT_MEASURED
    for row in found[~unmeasured].itertuples():
        show(f"\n{row.verdict.upper():<8}{row.section} {row.claim} ({row.model}; {row.basis})")
        show(f"{'':<8}the paper's: {row.paper}\n{'':<8}ours:        {row.measured}\n{'':<8}{row.rule}")
    if unmeasured.any():
        waiting = found.loc[unmeasured, "model"].unique()
        command = prefetch_command(waiting[0])
        show(f"\nNot measured: {', '.join(waiting)}. {command} downloads the first, and its rows fill in.")
