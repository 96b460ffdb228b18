"""The views of the Audit page. Each draws itself, and returns its answer in one sentence."""

from dataclasses import dataclass
from functools import cached_property, partial

import pandas as pd
import streamlit as st

from core.auditing import advice, collisions, replay, retrieval, stress
from core.auditing.audit import Audit, cautions
from core.auditing.collisions import Collisions
from core.auditing.decision import Decision, after_verifier
from core.figures import comparisons
from core.figures.audit import by_difference, decision_chart, replay_chart, stress_chart
from core.models.registry import DEFAULT_RERANKER, REPAIRED_MODEL, ModelSpec, registry
from core.reading import TextSet
from core.scoring.caveats import language_warning

from . import marks, output, pair_editor, session, text
from .markdown import plain
from .results import scored
from .work import attempt


@dataclass(frozen=True, eq=False)
class Subject:
    data: TextSet
    key: str
    """Tells these texts from others, whatever their groups."""
    spec: ModelSpec
    threshold: float
    verifier: ModelSpec
    budget: int

    def collisions(self) -> Collisions | None:
        """Verified, if the verifier can be run."""
        find = partial(collisions.collide, self.spec, self.data.texts, self.threshold)
        if (found := attempt(self.spec, (self.key, self.threshold), find, subject="these texts")) is None:
            return None
        verify = partial(collisions.verify, found, self.verifier, self.budget)
        return (
            attempt(
                self.verifier,
                (self.key, self.spec, self.threshold, self.budget),
                verify,
                subject="the collisions",
            )
            or found
        )

    def replay(self, found: Collisions) -> replay.Replay | None:
        """With the verifier too, if it can be run."""
        about = self.key, self.threshold, hash(self.data.groups)
        play = partial(replay.replay, self.data, self.spec, found)
        if (alone := attempt(self.spec, about, play, subject="the replay")) is None:
            return None
        if not found.verified:
            return alone
        verify = partial(replay.with_verifier, alone, found, self.verifier, self.budget)
        return attempt(self.verifier, (*about, self.spec, self.budget), verify, subject="the replay") or alone

    @cached_property
    def cautions(self) -> list[str]:
        work = partial(cautions, self.spec, self.data.texts, self.verifier)
        return attempt(self.spec, (self.key, self.verifier), work, subject="the texts' lengths") or []

    def edits(self) -> stress.Edits:
        return session.remembered(("edits", self.key), lambda: stress.make_edits(self.data.texts))


def real_collisions(subject: Subject) -> str:
    if (found := subject.collisions()) is None:
        return ""
    if found.found:
        charted, listed = st.columns([1, 2.3], gap="medium")
        with charted:
            output.chart(by_difference(found), "differences")
        with listed:
            with st.container(horizontal=True, vertical_alignment="center"):
                marks.take_away(subject.key, subject.spec.name)
            marks.listing(found, subject.key)
    text.note(f"Only a conflict is a suspect, and the verifier errs too. {' '.join(found.remarks())}")
    output.folded_table("Every collision", "collisions", lambda: found.rows, digits=4)
    return found.headline(subject.spec.name)


def stress_test(subject: Subject) -> str:
    edits = subject.edits()
    if (found := scored(edits.pairs, subject.spec)) is None:
        return ""
    rows, judged = found
    if len(kinds := stress.by_kind(edits, judged, subject.threshold)):
        for column, (meaning, some) in zip(st.columns(2), kinds.groupby("meaning"), strict=False):
            with column:
                output.chart(stress_chart(some), f"stress-{meaning}")
        output.folded_table("Each kind, with its coverage", "stress", lambda: kinds)
        output.folded_table("Every edit", "edits", lambda: rows, digits=4)
    text.note(f"These pairs are made up, and are not among the real collisions. {edits.remark}")
    return stress.headline(judged, subject.threshold)


def search(subject: Subject) -> str:
    spec, repaired, reranker = subject.spec, registry()[REPAIRED_MODEL], registry()[DEFAULT_RERANKER]
    ways = {
        spec.name: (spec, None),
        repaired.name: (repaired, None),
        f"{spec.name}, reranked by {reranker.name}": (spec, reranker),
    }
    runs = {
        name: attempt(way[1] or way[0], ("retrieval", way), partial(retrieval.outcomes, *way))
        for name, way in ways.items()
    }
    found = {name: rows for name, rows in runs.items() if rows is not None}
    wrong, right = (
        {name: retrieval.share(rows, kind) for name, rows in found.items()}
        for kind in (retrieval.WRONG, retrieval.RIGHT)
    )
    if found:
        output.chart(
            comparisons.intervals({"The wrong twin ranks first": wrong, "The right passage does": right}),
            "retrieval",
            wide=True,
        )
        text.note(
            "Bundled legal, medical, financial and social-bias questions, with each passage's swapped twin "
            "in the corpus. The dashed line is a coin toss between the two."
        )
        every = (rows.drop(columns="cluster").assign(method=name) for name, rows in found.items())
        output.folded_table("Every question", "retrieval", lambda: pd.concat(every))
    if query := pair_editor.sentence_input(
        plain(f"A query against the texts of {subject.data.name}"), "query"
    ):
        text.warn(language_warning(spec, [query]))
        for name, (model, second) in ways.items():
            text.line(name)
            work = partial(retrieval.search, model, query, subject.data.texts, second)
            if (
                hits := attempt(second or model, (subject.key, query, model), work, subject="the query")
            ) is not None:
                output.table(hits, f"hits-{list(ways).index(name) + 1}")
    said = [f"{share.as_percent()} with {name}" for name, share in wrong.items() if share]
    return f"The wrong twin ranks first in {'; '.join(said)}." if said else ""


def cache_replay(subject: Subject) -> str:
    if (found := subject.collisions()) is None or (played := subject.replay(found)) is None:
        return ""
    output.chart(replay_chart(played), "replay", wide=True)
    text.note(" ".join(advice.replay_remarks(played)))
    output.folded_table("Every threshold", "replay", played.table)
    return advice.replay_headline(played)


def decision(subject: Subject) -> str:
    spec, verifier, edits = subject.spec, subject.verifier, subject.edits()
    if (found := subject.collisions()) is None or (played := subject.replay(found)) is None:
        return ""
    if not found.verified or (stressed := scored(edits.pairs, spec)) is None:
        return f"{found.headline(spec.name)} A recommendation needs the work below."
    check = partial(after_verifier, judged := stressed[1], verifier)
    if (verified := attempt(verifier, (subject.key, spec, "edits"), check, subject="the edits")) is None:
        return f"{found.headline(spec.name)} A recommendation needs the work below."
    ranked = attempt(spec, ("retrieval", (spec, None)), partial(retrieval.outcomes, spec), subject="search")
    twin = None if ranked is None else retrieval.share(ranked, retrieval.WRONG)
    decided = Decision(spec, found, played, judged, verified, verifier, twin)
    evidence, chosen = st.columns([1, 1.25], gap="medium")
    with evidence:
        text.bullets([*decided.evidence(), *found.remarks()[-1:] * bool(found.unverified)])
    with chosen, st.container(border=True):
        text.line(f"{decided.advice.action} {decided.advice.reason}")
        st.code(decided.advice.code, wrap_lines=True)
        output.report_button(
            None, Audit(subject.data, spec, found, played, edits, judged, decided, subject.cautions)
        )
    output.chart(decision_chart(decided), "decision", wide=True)
    output.folded_table("Every threshold", "decision", decided.curve)
    return decided.advice.action


VIEWS = {
    "Real collisions": real_collisions,
    "Replay": cache_replay,
    "Stress test": stress_test,
    "Retrieval": search,
    "Decision": decision,
}
VERIFYING = ("Real collisions", "Replay", "Decision")
