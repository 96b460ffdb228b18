"""Sections of text, charts and tables, as one self-contained page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import pandas as pd

from ..config import library_versions
from ..figures.style import Figure
from ..models.facts import revision
from ..models.registry import SCALES, ModelSpec

FORMAT = 1


@dataclass(frozen=True)
class Section:
    title: str
    answer: str = ""
    lines: Sequence[str] = ()
    figure: Figure | None = None
    table: pd.DataFrame | None = None
    code: str = ""


def _chart(figure: Figure) -> str:
    import plotly.io

    options = {"displaylogo": False, "responsive": True}
    return str(plotly.io.to_html(figure, options, include_plotlyjs=False, full_html=False, validate=False))


def _cell(value: object) -> str:
    return "–" if pd.isna(value) else f"{value:.4f}" if isinstance(value, float) else str(value)


def _provenance(specs: Iterable[ModelSpec]) -> Section:
    rows = [
        (s.name, s.source or "–", revision(s) or "–", SCALES[s.scale].title) for s in dict.fromkeys(specs)
    ]
    versions = ", ".join(f"{name} {number}" for name, number in library_versions().items())
    lines = [f"Made on {date.today()} with {versions}."]
    return Section(
        "Models and versions",
        lines=lines,
        table=pd.DataFrame(rows, columns=["model", "source", "revision", "scale"]),
    )


def render(name: str, sections: Sequence[Section], specs: Iterable[ModelSpec]) -> bytes:
    from jinja2 import Template
    from plotly.offline import get_plotlyjs

    template = Template(
        Path(__file__).with_name("template.html").read_text(encoding="utf-8"), autoescape=True
    )
    page = template.render(
        name=name,
        format=FORMAT,
        sections=[*sections, _provenance(specs)],
        chart=_chart,
        cell=_cell,
        plotly=get_plotlyjs(),
    )
    return str(page).encode(errors="replace")
