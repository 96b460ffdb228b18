"""Auditing texts that have no labels."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .console import check_writable, emit, explain_reading, say, show, show_json, working
from .options import Json, Trust, reads_texts

if TYPE_CHECKING:
    from ..reading import ReadOptions

MOST_SHOWN = 20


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
    budget: Annotated[int | None, typer.Option(min=0, help="The most pairs to verify. Default: 500.")] = None,
    neighbours: Annotated[
        int | None, typer.Option(min=1, max=50, help="The most for one text. Default: 5.")
    ] = None,
    as_json: Json = False,
    report: Annotated[Path | None, typer.Option(help="Also write an HTML report to this file.")] = None,
    trust: Trust = False,
    *,
    reading: "ReadOptions",
) -> None:
    """Find the distinct texts that a model treats as the same, and stress-test the threshold."""
    from ..auditing import stress
    from ..auditing.audit import run_audit
    from ..auditing.collisions import BUDGET, NEIGHBOURS
    from ..models.registry import resolve
    from ..reporting.whole import full_report
    from ..sources import load_texts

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
        show(found.headline(model))
        listed = found.suspects if checker else found.rows
        for row in listed.head(MOST_SHOWN).itertuples():
            show(f"\n{row.score:.4f}  {row.difference}\n  {row.text_a[:200]!r}\n  {row.text_b[:200]!r}")
        if len(listed) > MOST_SHOWN:
            show(f"\n{len(listed) - MOST_SHOWN:,} more: --json lists them.")
        show(f"\n{stress.headline(done.judged, threshold)} {done.edits.remark}")
        if done.decision:
            show(f"\n{done.decision.sentence()}")
    if report:
        emit(full_report(None, done), report)
