"""Back and Forward. This leans on Streamlit's internals, which tests/browser/test_hurry.py holds it to."""

from urllib.parse import parse_qs

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


def is_travelling() -> bool:
    """Whether this run follows Back or Forward, so that the URL alone decides the controls."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def restore_url() -> None:
    """On a change of page, Streamlit drops each parameter that the page left behind has too."""
    if (context := get_script_run_ctx()) and context.is_history_navigation:
        query = context.query_string
        with context.session_state.query_params() as params:
            params.set_initial_query_params(query)
        given = parse_qs(query, keep_blank_values=True)
        if dropped := {key: values for key, values in given.items() if key not in st.query_params}:
            st.query_params.update(dropped)
