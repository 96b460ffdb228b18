"""Try a pair."""

from pages.widgets.frame import open_page

page = open_page("Try a pair")  # Before the slow imports.

import streamlit as st

from core.analyses import single
from core.figures.distributions import among_categories
from core.models.loading import warm_up
from core.models.registry import DEFAULT_BI_ENCODERS, DEFAULT_CROSS_ENCODERS, SCALES
from core.pairs.suites import all_suites
from core.scoring.caveats import caveats
from pages.widgets import controls, kept, output, pair_card, pair_editor, pair_tools, text
from pages.widgets.results import Results, scored

with page as top:
    text_a, text_b = pair_editor.type_pair()
    scores_place = st.container()
    charted, tools = st.columns([1.1, 1], gap="medium")
    with tools:
        pair_tools.edit_buttons(text_a)
        pair_tools.swapper(text_a)
        with controls.row():
            kept.keep_buttons()
        text_c = pair_editor.sentence_input("Sentence C, to ask which of B and C is closer to A", "c")
        third_place = st.container()
        names = [
            *controls.pick_models(
                "Embedding models", "bi", DEFAULT_BI_ENCODERS, lambda s: s.method != "cross-encoder"
            ),
            *controls.pick_models(
                "Cross-encoders", "cross", DEFAULT_CROSS_ENCODERS, lambda s: s.method == "cross-encoder"
            ),
        ]
    if not (text_a and text_b and names):
        text.answer(top, "Type two sentences, and press Enter." if names else "Choose a model.")
        kept.listing([])
        st.stop()

    with scores_place:
        text.pair(text_a, text_b)
        cards_place = st.empty()
        specs = controls.specs_of(list(dict.fromkeys(names)))
        results = Results(pair_card.typed((text_a, text_b)))
        rows = {}
        with cards_place:  # The cards hold their place, so that no button jumps under the pointer.
            text.cards([*(text.Card(s.name, "…") for s in specs), text.Card("Jaccard overlap", "…", "…\n…")])
        for spec in specs:  # Each score is shown as soon as it is there.
            if spec.name in results.add(spec).tables:
                rows[spec] = next(results.tables[spec.name].itertuples())
                with cards_place:
                    shown = [pair_card.score_card(*entry) for entry in rows.items()]
                    text.cards([*shown, pair_card.jaccard_card(next(iter(rows.values())))])
        if not rows:
            cards_place.empty()
        text.warn(caveat for spec in rows for caveat in caveats(spec, results.tables[spec.name]))
    text.answer(top, single.headline({spec: row.score for spec, row in rows.items()}, text_a == text_b))

    with charted:
        if (first := next(iter(rows or specs), None)) and (
            bundled := scored(all_suites(), first, unasked=False)
        ):
            score = rows[first].score if first in rows else float("nan")
            axis = f"{first.name}: {SCALES[first.scale].title} of the bundled pairs"
            output.chart(among_categories(bundled[1], score, axis, stretch=first.scale == "cosine"), "among")
            text.note(
                f"{single.placing(bundled[1], score)} Above, moved words are orange and changed ones blue."
            )
    warm_up(specs)

    if text_c:
        with third_place:
            third = Results(pair_card.typed((text_a, text_c))).add(*rows)
            others = {spec: next(third.tables[name].itertuples()) for name, spec in third.specs.items()}
            text.line(single.closer({spec: (rows[spec].score, row.score) for spec, row in others.items()}))
            text.cards(
                text.Card(f"{spec.name}, A and C", f"{row.score:.3f}", f"A and B: {rows[spec].score:.3f}")
                for spec, row in others.items()
            )
            text.warn(caveat for spec in others for caveat in caveats(spec, third.tables[spec.name]))

    kept.listing(list(rows))
