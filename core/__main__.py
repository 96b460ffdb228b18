"""`python -m core` is the `swaplens` command."""

from .cli import main

main()
