"""Turn a frame into sentences that mean the same, each with a twin that means something else.

A frame is a line of wordings of one meaning, separated by ` | `. data/training/README.md has the notation.
"""

import random
import re
from collections.abc import Mapping

from .sources import Lexicon

VERB_FORMS = ("", "s", "ed", "en", "ing")
LETTERS = "XYUV"

_SLOT = re.compile(r"@([a-z_]+\d?)(?:\.(s|ed|en|ing)\b)?")
_MARKED = re.compile(r"\[([^\]]*)\]")
_LETTER = re.compile(rf"\b[{LETTERS}]\b")
_CHOICE = re.compile(r"\(([^()]*/[^()]*)\)")
_FAMILY_CHOICE = re.compile(r"\(([^()]*;[^()]*)\)")
_CONTRAST = re.compile(r"<([^<>/]*)/([^<>/]*)>")
_EXCHANGE = re.compile(r"\{([^{}]*)\}([^{}]*)\{([^{}]*)\}")
_ARTICLE = re.compile(r"\b([Aa])n? (?=(\w+))")
_VOWEL_SOUND = re.compile(r"(?!uni|use|eu|one\b|uk|ut|uga)[aeiou]|hour|honest|heir", re.IGNORECASE)


def realise(frame: str, lexicon: Lexicon, rng: random.Random, adjunct: str = "") -> dict[str, str | None]:
    """Fill a frame once: each sentence, mapped to its twin, or to None where the frame has no contrast.

    A sentence and its twin share every random choice, so nothing but the contrast tells them apart.
    `adjunct` is a phrase put at one end or the other, which makes a harmless reordering of any frame.
    """
    frame, fillers = _bind(_settle(frame, rng), lexicon, rng)
    swap = _pick_swap(fillers, rng)
    adjunct = _expand(adjunct, lexicon, rng)
    wordings = frame.split(" | ")
    sentences: dict[str, str | None] = {}
    for wording in wordings * 2 if len(wordings) == 1 and "{" not in frame else wordings:
        text = _choose(wording, rng)
        chosen = {slot: _choose(filler, rng) for slot, filler in fillers.items()}
        swapped = {slot: chosen[swap.get(slot, slot)] for slot in chosen}
        stop = "." if rng.random() < 0.85 else ""
        for order in _orders(text, _choose(adjunct, rng), rng):
            sentence = _finish(_CONTRAST.sub(r"\1", _fill(order, chosen)), stop)
            twin = _finish(_CONTRAST.sub(r"\2", _fill(order, swapped)), stop)
            sentences.setdefault(sentence, twin if twin != sentence else None)
    return sentences


def _settle(frame: str, rng: random.Random) -> str:
    """Make the choices that change the meaning, once for all the wordings."""
    for options in dict.fromkeys(_FAMILY_CHOICE.findall(frame)):
        frame = frame.replace(f"({options})", rng.choice(options.split(";")))
    return frame


def _bind(frame: str, lexicon: Lexicon, rng: random.Random) -> tuple[str, dict[str, str]]:
    """Give every slot a filler of its own, and write marked spans as slots too."""
    spans = _MARKED.findall(frame)
    letters = iter(LETTERS)
    frame = _MARKED.sub(lambda _: next(letters), frame)
    names = {letter: f"{'first' if i < 2 else 'second'}_span{i % 2 + 1}" for i, letter in enumerate(LETTERS)}
    fillers = {
        names[letter]: _expand(span, lexicon, rng) for letter, span in zip(LETTERS, spans, strict=False)
    }
    for slot, _ in _SLOT.findall(frame):
        while slot not in fillers:
            filler = _expand(rng.choice(lexicon[slot.rstrip("0123456789")]), lexicon, rng)
            if filler not in fillers.values():
                fillers[slot] = filler
    return _LETTER.sub(lambda match: f"@{names[match[0]]}", frame), fillers


def _expand(text: str, lexicon: Lexicon, rng: random.Random) -> str:
    return _SLOT.sub(lambda m: _inflect(_expand(rng.choice(lexicon[m[1]]), lexicon, rng), m[2]), text)


def _pick_swap(fillers: Mapping[str, str], rng: random.Random) -> dict[str, str]:
    """Choose one pair of slots numbered 1 and 2. Exchanging two pairs could restore the meaning."""
    stems = [slot[:-1] for slot in fillers if slot.endswith("1") and f"{slot[:-1]}2" in fillers]
    if not stems:
        return {}
    stem = rng.choice(stems)
    return {f"{stem}1": f"{stem}2", f"{stem}2": f"{stem}1"}


def _choose(text: str, rng: random.Random) -> str:
    while _CHOICE.search(text):
        text = _CHOICE.sub(lambda match: rng.choice(match[1].split("/")), text)
    return text


def _orders(text: str, adjunct: str, rng: random.Random) -> list[str]:
    """The wording as written, and with its exchangeable spans exchanged."""
    orders = [_EXCHANGE.sub(r"\1\2\3", text)]
    if "{" in text:
        orders.append(_EXCHANGE.sub(r"\3\2\1", text))
    if not adjunct:
        return orders
    placings = ("{0} {1}", "{0} {1}", "{1}, {0}", "{1} {0}")
    return [rng.choice(placings).format(order, adjunct) for order in orders]


def _fill(text: str, fillers: Mapping[str, str]) -> str:
    return _SLOT.sub(lambda match: _inflect(fillers[match[1]], match[2]), text)


def _inflect(entry: str, form: str | None) -> str:
    return entry.split(":")[VERB_FORMS.index(form or "")]


def _finish(text: str, stop: str) -> str:
    text = " ".join(text.split()).replace(" ,", ",")
    text = _ARTICLE.sub(lambda match: match[1] + ("n " if _VOWEL_SOUND.match(match[2]) else " "), text)
    return text[0].upper() + text[1:] + ("" if text[-1] in ".?!" else stop)
