"""Commands that prepare an installation."""

from typing import Annotated

import typer

from ..errors import InputError
from .console import say, working


def refresh(
    model: Annotated[
        list[str] | None, typer.Option(help="Run only this registry model again. Repeatable.")
    ] = None,
    missing: Annotated[bool, typer.Option("--missing", help="Run only what is not stored yet.")] = False,
    timings: Annotated[bool, typer.Option("--timings", help="Measure only the timings again.")] = False,
) -> None:
    """Regenerate the stored results by running the real models."""
    from .. import refresh as stored
    from ..models.registry import ModelSpec, registered, registry

    chosen = set()
    for name in model or registry():
        if not (spec := registered(name)):
            raise InputError(f"Only registry models have stored results: {', '.join(registry())}.")
        chosen.add(spec.settings)

    def redo(spec: ModelSpec, kind: str) -> bool:
        return not missing and (not model or spec.settings in chosen) and (not timings or kind == "timing")

    with working():
        unavailable = stored.refresh(redo, say)
    if unavailable:
        say(f"Not run: {', '.join(unavailable)}.")
    if model and unavailable and any(registry()[name].settings in chosen for name in unavailable):
        raise typer.Exit(2)
