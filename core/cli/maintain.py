"""Commands that prepare an installation."""

from dataclasses import replace
from typing import Annotated

import typer

from ..errors import InputError, name_options
from .console import say, show, working
from .options import Trust, flag


def prefetch(
    model: Annotated[
        list[str] | None, typer.Option("--model", "-m", help="Fetch this model too. Repeatable.")
    ] = None,
    trust: Trust = False,
) -> None:
    """Download the default models, compile UMAP, and say whether all is ready for use without a network."""
    from .readiness import prepare

    with working(trust):
        steps = list(prepare(model or []))
    for step in steps:
        if step.problem is None:
            show(f"ready     {step.name}")
        else:
            show(f"{'MISSING' if step.required else 'optional':<10}{name_options(step.problem, flag)}")
    if missing := [step.name for step in steps if step.problem and step.required]:
        show(f"Not ready: {', '.join(missing)}.")
        raise typer.Exit(2)
    show("All is ready for use without a network.")


def refresh(
    model: Annotated[
        list[str] | None, typer.Option(help="Run only this registry model again. Repeatable.")
    ] = None,
    missing: Annotated[bool, typer.Option("--missing", help="Run only what is not stored yet.")] = False,
    timings: Annotated[bool, typer.Option("--timings", help="Measure only the timings again.")] = False,
) -> None:
    """Regenerate the stored results by running the real models."""
    from ..models.registry import registered, registry
    from . import stored_results

    chosen = set[str]()
    for name in model or registry():
        if not (spec := registered(name)):
            raise InputError(f"Only registry models have stored results: {', '.join(registry())}.")
        chosen.update(
            known
            for known, entry in registry().items()
            if entry == replace(spec, name=known, title=entry.title)
        )

    def redo(name: str, kind: str) -> bool:
        return not missing and name in chosen and (not timings or kind == "timing")

    with working():
        unavailable = stored_results.refresh(redo, say)
    if unavailable:
        say(f"Not run: {', '.join(unavailable)}.")
    if model and chosen.intersection(unavailable):
        raise typer.Exit(2)
