"""The first page's second view: every embedding model by its release date, and the user's own beside them."""

from streamlit.delta_generator import DeltaGenerator

from core.pairs import PairSet
from core.presentation import charts
from core.presentation import releases as words
from core.scoring import Scorer
from core.studies import paradox, releases

from . import output, text
from .results import Results
from .session import held, session_cache


def show(top: DeltaGenerator, charted: DeltaGenerator, data: PairSet, picked: Scorer) -> None:
    """A model that is picked stays on the chart when the next one is."""
    published = paradox.compared_models()
    own: dict[str, Scorer] = held("_beside_the_published", dict)
    if picked.settings not in {model.settings for model in published}:
        own[picked.name] = picked
    results = Results(data).add(picked, *own.values())
    with output.fold("Models that are not measured yet", "unmeasured"):
        results.add(*published, unasked=False)
    found = session_cache(("releases", results.key), lambda: releases.releases(results.values()))
    text.answer(top, words.answer(found))
    with charted:
        output.chart(charts.by_release(found), "releases", wide=True, model="as named in the chart")
        text.note(words.caption([model for model in published if model.name not in results]))
    output.folded_table("Every figure, with its n and interval", "releases", lambda: words.table(found))
