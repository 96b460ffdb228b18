"""The sections of a report on pairs."""

import pandas as pd

from ..analyses.verdict import Verdict
from ..figures.distributions import spreads
from ..figures.errors import error_curves
from ..figures.style import safe
from ..pairs.pair_set import Note
from ..pairs.words import excerpts
from .document import Section


def notes_table(notes: tuple[Note, ...]) -> pd.DataFrame:
    rows = [(note.line, "skipped" if note.skipped else "kept", note.message) for note in notes]
    return pd.DataFrame(rows, columns=["line", "row", "why"], dtype=object)


def where_they_differ(rows: pd.DataFrame) -> pd.DataFrame:
    """For reading: long texts are cut down to the places where the two differ."""
    shown = [excerpts(a, b) for a, b in zip(rows["text_a"], rows["text_b"], strict=True)]
    return rows.assign(text_a=[a for a, _ in shown], text_b=[b for _, b in shown])


def pair_sections(verdict: Verdict) -> list[Section]:
    data, judged = verdict.data, verdict.baseline.judged
    advice = [f"{model.spec.name}: {verdict.advice(model)}" for model in verdict.all]
    scores = [(f"<b>{safe(model.spec.name, 24)}</b>", model.judged.scores) for model in verdict.all]
    categories = judged.categories()
    return [
        Section(
            "Verdict",
            verdict.headline(),
            [*verdict.limits(), *verdict.caveats(), *advice],
            error_curves(verdict),
        ),
        Section(
            "Measures",
            lines=["Brackets hold the 95% interval and n.", *(one.sentence for one in verdict.comparisons())],
            table=verdict.readable(),
        ),
        Section(
            "By category",
            figure=spreads(scores, judged.kinds, categories, "score", 130 + 32 * len(categories)),
            table=verdict.readable(by_category=True),
        ),
        *(
            Section(
                f"Worst errors of {model.spec.name} at {verdict.threshold(model):g}",
                lines=[f"{len(errors):,} of its {len(verdict.errors(model)):,} errors."],
                table=where_they_differ(errors.loc[:, errors.ne("").any()]),
            )
            for model in verdict.models
            if len(errors := verdict.worst(model))
        ),
        Section(
            "The pairs",
            lines=[f"{len(data):,} pairs were scored.", *data.understood],
            table=notes_table(data.notes),
        ),
    ]
