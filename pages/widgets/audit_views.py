"""The views of the Audit page. Each draws itself, and returns its answer in one sentence."""

from dataclasses import dataclass, replace
from functools import partial
from html import escape

import pandas as pd
import streamlit as st

from core.auditing import collisions, retrieval, stress
from core.auditing.audit import Audit, cautions
from core.auditing.collisions import Collisions
from core.auditing.decision import Decision, after_verifier
from core.figures import comparisons
from core.figures.audit import by_difference, decision_chart, stress_chart
from core.models.registry import DEFAULT_RERANKER, REPAIRED_MODEL, ModelSpec, registry
from core.pairs import DIFFERENT, SAME, Pair, PairSet
from core.reading import TextSet
from core.reporting.audit import FAIRNESS
from core.sources import EXAMPLE

from . import output, own_pairs, pair_editor, session, text
from .frame import PAGES
from .results import scored
from .work import attempt

_A_PAGE = 5
_STANDING = {True: "suspect", False: "cleared", None: "unverified"}


@dataclass(frozen=True, eq=False)
class Subject:
    data: TextSet
    key: str
    """Tells these texts from others, for remembering."""
    spec: ModelSpec
    threshold: float
    verifier: ModelSpec
    budget: int

    def collisions(self) -> Collisions | None:
        """Verified, if the verifier can be run."""
        find = partial(collisions.collide, self.spec, self.data.texts, self.threshold)
        if (found := attempt(self.spec, (self.key, self.threshold), find)) is None:
            return None
        return (
            attempt(
                self.verifier,
                (found, self.budget),
                partial(collisions.verify, found, self.verifier, self.budget),
            )
            or found
        )

    def cautions(self) -> list[str]:
        return attempt(self.spec, (self.key, "cautions"), partial(cautions, self.spec, self.data.texts)) or []

    def edits(self) -> stress.Edits:
        return session.remembered(("edits", self.key), lambda: stress.make_edits(self.data.texts))


def _mark(pair: Pair, key: str) -> None:
    marks: dict[Pair, str] = session.held("_marks", dict)
    marks.pop(pair, None)
    if label := st.session_state[key]:
        marks[pair] = label


def _listing(found: Collisions) -> None:
    marks: dict[Pair, str] = session.held("_marks", dict)
    listed = st.container()
    number = st.pagination(-(-len(found.rows) // _A_PAGE), key=f"page-{len(found.rows)}")
    for row in found.rows.iloc[(number - 1) * _A_PAGE : number * _A_PAGE].itertuples():
        pair, key = (row.text_a, row.text_b), f"mark-{hash((row.text_a, row.text_b))}"
        facts = escape(f"{_STANDING[row.suspect]} · {row.difference} · cosine {row.score:.3f}")
        with listed.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.html(f'<div class="suspect">{text.highlighted(*pair)}<p class="note">{facts}</p></div>')
            st.segmented_control(
                "Your label",
                [SAME, DIFFERENT],
                default=marks.get(pair),
                key=key,
                on_change=_mark,
                args=(pair, key),
                label_visibility="collapsed",
            )


def _marked() -> None:
    if marks := session.held("_marks", dict[Pair, str]):
        marked = PairSet.from_rows(
            "marked in the audit", ({"text_a": a, "text_b": b, "label": x} for (a, b), x in marks.items())
        )
        if st.button(f"Take the {len(marks)} marked to Your pairs"):
            own = session.own_pairs()
            if own is not None:
                others = own.where([pair not in marks for pair in own.pairs])
                said = (
                    f"The {len(marks)} pairs marked in the audit were added to {len(others):,} from "
                    f"{own.name}."
                )
                marked = replace(others.plus(marked), understood=(said,))
            own_pairs.replace_with(marked)
            st.switch_page(PAGES["Your pairs"][0])
        output.downloads(lambda: marked.frame[["text_a", "text_b", "label"]], "marked")


def real_collisions(subject: Subject) -> str:
    if (found := subject.collisions()) is None:
        return ""
    if found.found:
        charted, listed = st.columns([1, 2.3], gap="medium")
        with charted:
            output.chart(by_difference(found), "differences")
        with listed:
            with st.container(horizontal=True, vertical_alignment="center"):
                _marked()
            _listing(found)
    text.note(f"They are called suspects because the verifier errs too. {' '.join(found.remarks())}")
    text.warn(subject.cautions())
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
    if query := pair_editor.sentence_input(f"A query against the texts of {subject.data.name}", "query"):
        for name, (model, second) in ways.items():
            text.line(name)
            work = partial(retrieval.search, model, query, subject.data.texts, second)
            if (hits := attempt(second or model, (subject.key, query, model), work)) is not None:
                output.table(hits, f"hits-{list(ways).index(name) + 1}")
    said = [f"{share.as_percent()} with {name}" for name, share in wrong.items() if share]
    return f"The wrong twin ranks first in {'; '.join(said)}." if said else ""


def decision(subject: Subject) -> str:
    found, edits = subject.collisions(), subject.edits()
    if found is None or (stressed := scored(edits.pairs, subject.spec)) is None:
        return ""
    judged = stressed[1]
    if (
        verified := attempt(subject.verifier, judged, partial(after_verifier, judged, subject.verifier))
    ) is None:
        return ""
    decided = Decision(found, judged, verified, subject.verifier)
    output.chart(decision_chart(decided), "decision", wide=True)
    text.note(f"{FAIRNESS} Hover on the left for the time that verifying adds.")
    output.folded_table("Every threshold", "decision", decided.curve)
    audit = Audit(subject.data, subject.spec, found, edits, judged, decided, subject.cautions())
    if subject.key != EXAMPLE:  # The report on Your pairs then includes it.
        st.session_state["_audit"] = audit
    output.report_button(None, audit)
    return decided.sentence()


VIEWS = {
    "Real collisions": real_collisions,
    "Stress test": stress_test,
    "Retrieval": search,
    "Decision": decision,
}
