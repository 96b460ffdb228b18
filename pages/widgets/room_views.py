"""The views of the Room page. Each draws itself and its answer."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.errors import InputError
from core.models import DEFAULT_MODEL, DEFAULT_VERIFIER
from core.presentation import room as words
from core.presentation import warnings
from core.scoring import get_scorer
from core.sharing import shared_url
from core.studies import room
from core.studies.typed_pair import typed

from . import controls, output, pair_editor, text
from .markdown import plain
from .results import scored
from .session import held
from .visitor import is_presenter, mine
from .wall import MOST_CHARACTERS, WALL, Entry
from .work import attempt

_REFRESH_SECONDS = 3


def _tell(change: Callable[[], None], done: str = "") -> None:
    """A refusal shows on the next run, in the page."""
    try:
        change()
        st.session_state["_told"] = (st.success, done) if done else None
    except InputError as error:
        st.session_state["_told"] = st.warning, plain(str(error))


def _show_told() -> None:
    if told := st.session_state.pop("_told", None):
        told[0](told[1])


def _fool(top: DeltaGenerator) -> None:
    text.answer(top, words.FOOL)
    left, right = st.columns(2)
    with left:
        text_a = pair_editor.sentence_input("Sentence A", "try_a", in_url=False, most=MOST_CHARACTERS)
    with right:
        text_b = pair_editor.sentence_input("Sentence B", "try_b", in_url=False, most=MOST_CHARACTERS)
    with controls.row():
        st.button(
            "Score it", type="primary"
        )  # A phone's keyboard may have no Enter. Any click commits the text.
        sending = st.button("Put it on the wall" if is_presenter() else "Send it to the wall")
    model, verifier, pair = get_scorer(DEFAULT_MODEL), get_scorer(DEFAULT_VERIFIER), (text_a, text_b)
    told, cards = st.container(), st.empty()
    if not all(pair):
        if sending:
            st.warning(
                f"Nothing was sent: a pair needs two sentences of at most {MOST_CHARACTERS} characters."
            )
        return
    if not (result := scored(typed(pair), model)):
        return
    score = float(result.scores[0])
    with cards:
        text.cards(words.fool_cards(model, score, None))
    (verdict,) = attempt(
        verifier, ("verdict", pair), partial(room.judge, pair, verifier), subject="this pair"
    ) or [None]
    with cards:
        text.cards(words.fool_cards(model, score, verdict))
    text.answer(top, words.fool_answer(model, score, verdict))
    text.warn(warnings([result]))
    if sending:
        done = (
            "It is on the wall." if is_presenter() else "Sent. It shows once the presenter lets it through."
        )
        _tell(
            partial(WALL.send, Entry(pair, score, verdict, mine().token), by_presenter=is_presenter()), done
        )
        with told:
            _show_told()


def _guess(top: DeltaGenerator) -> None:
    guesses: dict[int, float] = held("_guesses", dict)
    pair_place = st.container()
    with controls.row():
        number = st.number_input("Pair", 1, room.rounds(), 1, key="round", width=130, **controls.BOUND)
        guess = st.slider(
            "Your guess", 0.0, 1.0, 0.5, 0.01, key=f"guess-{number}", disabled=number in guesses
        )
    data, model = room.pair_to_guess(number), get_scorer(DEFAULT_MODEL)
    with pair_place:
        text.pair(*data.pairs[0], large=True)
    with controls.row():
        st.button(
            "Show the model's score",
            type="primary",
            disabled=number in guesses,
            on_click=lambda: guesses.update({number: st.session_state[f"guess-{number}"]}),
        )
        st.button(
            "Another pair", on_click=st.session_state.update, args=({"round": number % room.rounds() + 1},)
        )
    if number not in guesses or not (result := scored(data, model)):
        text.answer(top, words.GUESS)
        return
    guess, score = guesses[number], float(result.scores[0])
    text.answer(top, words.guess_answer(model, guess, score, data.frame["label"][0]))
    text.cards(words.guess_cards(model, guess, score))


def _entry(entry: Entry, actions: dict[str, Callable[..., None]]) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        text.wall_row(*entry.pair, f"{entry.score:.3f}", words.verdict_name(entry.verdict))
        for label, action in actions.items() if is_presenter() else ():
            change = partial(action, entry, by_presenter=is_presenter())
            st.button(label, key=f"{label}-{hash(entry.pair)}", on_click=_tell, args=(change,))


def _wall(top: DeltaGenerator) -> None:
    @st.fragment(run_every=_REFRESH_SECONDS if shared_url() else None)
    def listing() -> None:
        shown, waiting = WALL.shown, WALL.waiting
        best = next((one.score for one in shown if one.verdict in {"conflict", "detail"}), None)
        text.answer(st.empty(), words.wall_answer(best))
        _show_told()
        for entry in shown:
            _entry(entry, {"Remove": WALL.remove})
        if not is_presenter():
            if own := sum(one.sender == mine().token for one in waiting):
                text.note(f"Waiting for the presenter: {own} of yours.")
            return
        if shared_url():
            text.line(
                f"Waiting for you: {len(waiting)}. To read them unseen, open the presenter's link on a phone."
            )
            if st.toggle("Show the waiting pairs", key="_reviewing"):
                for entry in waiting:
                    _entry(entry, {"Let through": WALL.approve, "Turn away": WALL.remove})
        if shown or waiting:
            clear = partial(WALL.remove, *shown, *waiting, by_presenter=is_presenter())
            with st.popover("Clear the wall"):
                st.button("Remove every pair", on_click=_tell, args=(clear,))

    listing()
    text.note("The pairs on the wall join the Map, Overlap and the handout.")
    output.handout_button()


VIEWS = {"Fool the model": _fool, "Guess": _guess, "Wall": _wall}
