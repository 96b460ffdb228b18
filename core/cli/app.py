"""Starting the dashboard."""

import os
import signal
import subprocess
import sys
from typing import Annotated

import typer

from ..paths import ROOT


def app(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Default: 8501 or the next free one.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in a browser.")] = True,
) -> None:
    """Start the dashboard."""
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]
    command += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    command += [] if browser else ["--server.headless=true"]
    command += [f"--server.port={port}"] if port else []
    server = subprocess.Popen(command, env=os.environ)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: server.terminate())
    raise typer.Exit(max(server.wait(), 0))
