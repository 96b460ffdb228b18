"""Training a repaired model, and exporting any."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .console import say, show, working
from .options import Trust, reads_pairs
from .pairs import load

if TYPE_CHECKING:
    from ..reading import ReadOptions


@reads_pairs
def train(
    out: Annotated[
        Path, typer.Option(help="The folder to write. An existing model there is replaced at the end.")
    ],
    base: Annotated[str, typer.Option(help="The bi-encoder to start from.")] = "minilm",
    pairs: Annotated[str | None, typer.Option(help="A file of your own labelled pairs to mix in.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    steps: Annotated[int | None, typer.Option(min=1, help="Fewer is quicker, and learns less.")] = None,
    trust: Trust = False,
    *,
    reading: "ReadOptions",
) -> None:
    """Fine-tune a bi-encoder to see who does what to whom, with its pooling unchanged."""
    from ..presentation.training import changes, model_card, trade
    from ..scoring import get_scorer
    from ..training.train import train as run

    own = None if pairs is None else load(pairs, reading)
    with working(trust):
        done = run(get_scorer(base), out, own, seed, steps, model_card)
    for name, old, new in changes(done):
        show(f"{name:<36} {old.value:.3f} -> {new.value:.3f}")
    show(trade(done.before, done.after))
    say(f"Wrote {out}")


def export(
    model: Annotated[str, typer.Argument(help="A registry name, hub id or folder.")],
    out: Annotated[Path, typer.Option(help="A new or empty folder, or an earlier export.")],
    trust: Trust = False,
) -> None:
    """Write a model as a folder that sentence-transformers loads without swaplens."""
    from ..presentation.export_card import export_card
    from ..scoring import get_scorer
    from ..training.export import export as run

    with working(trust):
        run(get_scorer(model), out, export_card)
    say(f"Wrote {out}")
