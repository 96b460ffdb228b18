"""Auditing texts that have no labels."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .console import check_writable, emit, explain_reading, say, show, show_json, show_pair, working
from .options import Json, Trust, reads_texts

if TYPE_CHECKING:
    from ..auditing.audit import Audit
    from ..reading import ReadOptions

MOST_SHOWN = {"conflict": 20, None: 10, "detail": 10}


def _show_audit(done: "Audit") -> None:
    from ..auditing import advice, stress
    from ..auditing.collisions import STANDINGS

    found, shown = done.collisions, 0
    show(found.headline(done.spec.name))
    for verdict, most in MOST_SHOWN.items():
        for row in found.rows[[one == verdict for one in found.rows["verdict"]]].head(most).itertuples():
            show_pair(f"{row.score:.4f}  {STANDINGS[verdict]}: {row.difference}", row.text_a, row.text_b)
            shown += 1
    if len(found.rows) > shown:
        show(f"\n{len(found.rows) - shown:,} more: --json lists them.")
    show(f"\n{stress.headline(done.judged, found.threshold)} {done.edits.remark}")
    show(f"\n{advice.replay_table(done.replay).to_string(index=False)}")
    show(" ".join(advice.replay_remarks(done.replay)))
    if done.decision is None:
        show(f"\n{advice.replay_headline(done.replay)}")
        return
    chosen = done.decision.advice
    show("\n".join(["", *done.decision.evidence(), "", f"{chosen.action} {chosen.reason}", "", chosen.code]))


@reads_texts
def audit(
    texts: Annotated[
        str, typer.Argument(help="A file with one text a line or a column of texts, or 'example'.")
    ],
    model: Annotated[
        str, typer.Option("--model", "-m", help="A registry name, hub id or folder.")
    ] = "minilm",
    threshold: Annotated[
        float, typer.Option(help="The cosine from which two texts count as the same.")
    ] = 0.85,
    verifier: Annotated[str, typer.Option(help="An NLI model, or 'none'.")] = "nli-deberta",
    budget: Annotated[
        int | None,
        typer.Option(
            min=0, help="The most collisions to verify, and as many for the replay. Default: 2,000."
        ),
    ] = None,
    neighbours: Annotated[
        int | None, typer.Option(min=1, max=50, help="The most for one text. Default: 5.")
    ] = None,
    as_json: Json = False,
    report: Annotated[Path | None, typer.Option(help="Also write an HTML report to this file.")] = None,
    trust: Trust = False,
    *,
    reading: "ReadOptions",
) -> None:
    """Find the distinct texts that a model treats as the same, replay the log as a cache, and advise."""
    from ..auditing.audit import run_audit
    from ..auditing.collisions import BUDGET, NEIGHBOURS
    from ..models.registry import resolve
    from ..reading.sources import load_texts
    from ..reporting.whole import full_report

    check_writable(report, texts)
    data = load_texts(texts, reading)
    explain_reading(data)
    with working(trust):
        checker = None if verifier == "none" else resolve(verifier)
        most = BUDGET if budget is None else budget
        done = run_audit(data, resolve(model), threshold, checker, most, neighbours or NEIGHBOURS)
    found = done.collisions
    for message in [*(f"warning: {caution}" for caution in done.cautions), *found.remarks()]:
        say(message)
    if as_json:
        show_json(done.as_dict())
    else:
        _show_audit(done)
    if report:
        emit(full_report(None, done), report)
