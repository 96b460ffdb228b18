"""The frame of every page: navigation, the question, and room for its answer.

A page opens its frame before it imports anything else. In a new server pandas takes most of a second to
import, and meanwhile the browser can draw the frame and load plotly. So this module imports nothing slow.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from html import escape
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.errors import StreamlitAPIException

from core.errors import SwaplensError
from core.sharing import shared_url

from . import history, visitor
from .markdown import plain
from .option_names import for_page

SECTIONS = {
    "Explore": {
        "The paradox": ("app.py", "Does the opposite meaning really score higher than the same meaning?"),
        "Try a pair": ("pages/try_a_pair.py", "What do the models make of my sentences?"),
        "Overlap": ("pages/overlap.py", "Does cosine follow the words or the meaning?"),
        "Map": ("pages/map.py", "Where do the sentences land?"),
        "Cross-encoders": ("pages/cross_encoders.py", "Does reading both sentences together help?"),
    },
    "Explain": {
        "Why": ("pages/why.py", "Where does word order get lost?"),
        "Fixes": ("pages/fixes.py", "Which remedy works, and what does it cost?"),
        "Paper check": ("pages/paper_check.py", "Which of the paper's claims hold?"),
    },
    "Apply": {
        "Your pairs": ("pages/your_pairs.py", "How does my model do on my pairs?"),
        "Audit": ("pages/audit.py", "Is my cache, search or de-duplication safe at this threshold?"),
    },
}
PAGES = {name: entry for pages in SECTIONS.values() for name, entry in pages.items()}


@cache
def _style() -> str:
    return f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"


@cache
def _script() -> str:
    return Path(__file__).with_name("browser.js").read_text(encoding="utf-8")


def _set_up_browser(token: str) -> None:
    """The cookie lasts longer than what it names, so that the server alone decides the expiry."""
    cookie = f"{visitor.cookie_name()}={token}; Max-Age={7 * 24 * 3600}; Path=/; SameSite=Strict"
    paths = [Path(script).stem.removeprefix("app") for script, _ in PAGES.values()]
    call = f"<script>({_script()})({json.dumps(cookie)}, {json.dumps(paths)})</script>"
    st.container(key="script").html(call, unsafe_allow_javascript=True)


@cache
def _invitation(url: str) -> str:
    import segno

    code = segno.make(url, micro=False).png_data_uri(scale=4, border=2)
    shown = escape(url.removeprefix("http://"))
    return f'<div class="invitation"><img src="{code}" alt="QR code"><br>{shown}</div>'


def _load_plotly(place: DeltaGenerator) -> None:
    """Streamlit would only have the browser fetch it once the first chart has arrived."""
    for script in (Path(st.__file__).parent / "static/static/js").glob("PlotlyChart.*.js"):
        place.html(f'<script>import("./static/js/{script.name}")</script>', unsafe_allow_javascript=True)


def link(name: str) -> None:
    """A link to one of PAGES."""
    try:
        st.page_link(PAGES[name][0], label=name)
    except StreamlitAPIException:  # A page that is run as the main script has no siblings.
        st.text(name)


def open_page(name: str) -> AbstractContextManager[DeltaGenerator]:
    """Draw the frame. The page's body goes into the result, which yields the place of the answer."""
    st.set_page_config(f"{name} · swaplens", Path(__file__).with_name("icon.svg").read_text(), "wide", 220)
    history.restore_url()
    st.session_state["_page"] = name
    st.html(_style())
    _set_up_browser(visitor.arrive().token)
    with st.sidebar:
        st.html('<div class="brand">swaplens</div>')
        for section, pages in SECTIONS.items():
            st.html(f'<div class="section">{section}</div>')
            for other in pages:
                link(other)
        if url := shared_url():
            st.html(_invitation(url))
    st.title(PAGES[name][1], anchor=False)
    top = st.empty()
    if "pandas" not in sys.modules:
        _load_plotly(top)
    return _body(top)


@contextmanager
def _body(top: DeltaGenerator) -> Iterator[DeltaGenerator]:
    """A user's error ends the page with a message."""
    try:
        yield top
    except SwaplensError as error:
        st.error(plain(for_page(error)))
