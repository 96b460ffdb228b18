"""The command line. Each command imports what it needs when it runs, so that start-up stays quick."""

import os
import sys

import typer

from ..errors import SwaplensError
from . import app, auditing, maintain, pairs, paper, training
from .console import say

cli = typer.Typer(
    help="See what sentence embeddings cannot see, why, and whether it matters for your data.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    app.app,
    pairs.score,
    pairs.evaluate,
    pairs.report,
    paper.paper,
    training.train,
    auditing.audit,
    maintain.prefetch,
    maintain.refresh,
):
    cli.command()(command)


def main() -> None:
    """Exit 0 for success, 1 for a failed gate, and 2 for bad input or an unavailable model."""
    try:
        cli(prog_name="swaplens")
    except SwaplensError as error:
        say(f"error: {error}")
        sys.exit(2)
    except BrokenPipeError:  # Piped into a reader that stopped early, such as `head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
