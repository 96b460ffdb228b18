"""Escaping text that may be a user's, for the widgets that read their strings as Markdown."""

import re

_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~$&!]|^[-+=]|(?<=^\d)[.)]")
# Emoji codes, directives, arrows and links are found after escapes are undone. A word joiner splits them.
_FOUND_LATER = re.compile(r"(:(?=\S)|@|www(?=\.)|-(?=[->])|[<>](?=[-=])|~(?==))")


def plain(text: str) -> str:
    """Markdown that shows exactly this text, on one line."""
    return _MARKDOWN.sub(r"\\\g<0>", _FOUND_LATER.sub("\\1\u2060", " ".join(text.split())))
