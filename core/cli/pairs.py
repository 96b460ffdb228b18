"""Commands that take pairs."""

from typing import TYPE_CHECKING

from .console import check_writable, emit, explain_reading, say, working
from .options import Models, Out, Source, Trust, reads_pairs

if TYPE_CHECKING:
    from ..pairs import PairSet
    from ..reading import ReadOptions


def load(source: str, reading: "ReadOptions") -> "PairSet":
    from ..sources import read_pairs

    data = read_pairs(source, reading)
    explain_reading(data)
    return data


@reads_pairs
def score(
    source: Source, model: Models = None, out: Out = None, trust: Trust = False, *, reading: "ReadOptions"
) -> None:
    """Score each pair with each model, as CSV. An --out that ends in .xlsx or .json gets that format."""
    from ..export import FORMATS, export_table
    from ..models.registry import DEFAULT_MODEL, resolve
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
