"""Commands that take pairs."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from .console import check_writable, emit, explain_reading, say, show, show_json, show_pair, working
from .options import Json, Models, Out, Source, Trust, reads_pairs

if TYPE_CHECKING:
    from ..analyses.verdict import Verdict
    from ..pairs.pair_set import PairSet
    from ..reading import ReadOptions

Threshold = Annotated[
    float | None,
    typer.Option(help="The score from which a pair matches. Default: 0.85 for a cosine, 0.5 for NLI."),
]
Sample = Annotated[int | None, typer.Option(min=1, help="Use a seeded random sample of this many pairs.")]


def load(source: str, reading: "ReadOptions", sample: int | None = None) -> "PairSet":
    from ..reading.sources import read_pairs

    data = read_pairs(source, reading)
    if sample and sample < len(data):
        said = f"A random sample of {sample:,} of the {len(data):,} pairs is used."
        data = replace(data.sample(sample), understood=(*data.understood, said))
    explain_reading(data)
    return data


@reads_pairs
def score(
    source: Source, model: Models = None, out: Out = None, trust: Trust = False, *, reading: "ReadOptions"
) -> None:
    """Score each pair with each model, as CSV. An --out that ends in .xlsx or .json gets that format."""
    from ..models.registry import DEFAULT_MODEL, resolve
    from ..pairs.export import FORMATS, export_table
    from ..scoring.caveats import caveats
    from ..scoring.table import score_table

    check_writable(out, source)
    data = load(source, reading)
    with working(trust):
        specs = [resolve(name) for name in dict.fromkeys(model or [DEFAULT_MODEL])]
        table = score_table(data, specs)
        warnings = [caveat for spec in specs for caveat in caveats(spec, table)]
    for warning in warnings:
        say(f"warning: {warning}")
    chosen = next((name for name in FORMATS if out and out.suffix.lower() == f".{name}"), None)
    emit(export_table(table, chosen or "csv"), out)


def _show_verdict(verdict: "Verdict") -> None:
    for model, row in zip(verdict.all, verdict.readable().to_dict("records"), strict=True):
        show(f"{row.pop('model')}{' (baseline)' * (model is verdict.baseline)}")
        for name, value in row.items():
            show(f"  {name.capitalize() if name == 'threshold' else name:<18} {value}")
        show(f"  {verdict.advice(model)}\n")
    for comparison in verdict.comparisons():
        show(comparison.sentence)
    if len(errors := verdict.errors(verdict.models[0])):
        show(f"\nThe worst of the {len(errors):,} errors of {verdict.models[0].spec.name}:")
    for error in errors.groupby("error").head(3).itertuples():
        show_pair(
            f"{error.score:.4f}  {error.error}{' (truncated)' * error.truncated}", error.text_a, error.text_b
        )
    show(f"\n{verdict.headline()}")


def _gate(verdict: "Verdict", budget: float) -> None:
    failed = False
    for model in verdict.models:
        rate, name = verdict.measures(model)["false_match_rate"], model.spec.name
        if rate is None:
            raise InputError(
                f"--max-false-match cannot be checked: {name} scored no pair labelled different."
            )
        if rate.value > budget:
            failed = True
            say(
                f"FAILED: at {verdict.threshold(model):g}, {name} has {rate.as_percent()} false matches, "
                f"over {100 * budget:g}%."
            )
    raise typer.Exit(int(failed))


@reads_pairs
def evaluate(
    source: Source,
    model: Models = None,
    threshold: Threshold = None,
    max_false_match: Annotated[
        float | None,
        typer.Option(help="Exit 1 if the false-match rate at the threshold is over this share (0.05 is 5%)."),
    ] = None,
    as_json: Json = False,
    sample: Sample = None,
    trust: Trust = False,
    *,
    reading: "ReadOptions",
) -> None:
    """Measure each model on labelled pairs, and recommend a threshold or say that none is safe."""
    from ..analyses.verdict import evaluate as judge
    from ..models.registry import DEFAULT_MODEL

    data = load(source, reading, sample)
    with working(trust):
        verdict = judge(data, model or [DEFAULT_MODEL], threshold, max_false_match)
        warnings = [*verdict.limits(), *verdict.caveats()]
    for warning in warnings:
        say(f"warning: {warning}")
    if as_json:
        show_json(verdict.as_dict())
    else:
        _show_verdict(verdict)
    if max_false_match is not None:
        _gate(verdict, max_false_match)


@reads_pairs
def report(
    source: Source,
    out: Annotated[Path, typer.Option(help="The HTML file to write.")],
    model: Models = None,
    threshold: Threshold = None,
    max_false_match: Annotated[
        float | None, typer.Option(help="The budget for the recommendation. Default: 0.05.")
    ] = None,
    audit: Annotated[
        str | None, typer.Option(help="Add an audit of these texts with the first model.")
    ] = None,
    sample: Sample = None,
    trust: Trust = False,
    *,
    reading: "ReadOptions",
) -> None:
    """Write the verdict as one HTML file that opens offline."""
    from ..analyses.verdict import evaluate as judge
    from ..auditing.audit import run_audit
    from ..models.registry import DEFAULT_MODEL, DEFAULT_VERIFIER, resolve
    from ..reading.sources import load_texts
    from ..reporting.whole import full_report

    for given in filter(None, (source, audit)):
        check_writable(out, given)
    data, texts = load(source, reading, sample), load_texts(audit) if audit else None
    if texts:
        explain_reading(texts)
    with working(trust):
        verdict = judge(data, model or [DEFAULT_MODEL], threshold, max_false_match)
        first = verdict.models[0]
        audited = (
            run_audit(texts, first.spec, verdict.threshold(first), resolve(DEFAULT_VERIFIER))
            if texts
            else None
        )
        page = full_report(verdict, audited)
    emit(page, out)
