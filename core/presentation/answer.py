"""What a page says first."""

from typing import NamedTuple


class Answer(NamedTuple):
    """A plain sentence of about 20 words and at most two numbers, and the exact figures to fold under it."""

    text: str
    detail: str = ""
