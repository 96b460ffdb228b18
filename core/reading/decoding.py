"""Bytes to text, and text to physical lines."""

from __future__ import annotations

import codecs
import re
from dataclasses import dataclass

from ..errors import InputError
from ..pairs.pair_set import Note
from .grid import Grid, check_height
from .source import FORMATS
from .wording import quoted

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# The legacy encodings that spreadsheets save in, commonest first.
_LEGACY = ["cp1252", "cp1250", "cp1251", "mac_roman", "cp850", "cp932", "gb18030", "cp949", "big5", "euc_jp"]
_LEGACY += ["cp1254", "cp1253", "cp1255", "cp1256", "cp1257", "cp874", "koi8_r", "cp866", "iso8859_2"]
_LINE = re.compile(r"[^\r\n]*+(?:\r{0,2}\n|\r)|[^\r\n]+")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_BAD_BYTE = re.compile(r"[\udc80-\udcff]")
_KANA = re.compile(r"[ぁ-ん]{2}")  # No other encoding gives these by chance.
_NOT_WESTERN = re.compile(
    r"""\ufffd | [À-ÿ]{4}                          # an unassigned byte, or a run of accents
    | [a-z][À-ÞŠŽŸŒ]                              # a capital inside a word
    | [a-z][¡-¬¯-³µ¶¸-¿‚„†‡ˆ‰‹›ƒ˜šžìý][a-z]       # a symbol or a rare letter inside a word
    | [¡-¿][À-ÿ][¡-¿] | [‚ƒ]\S[‚ƒ]                # two bytes a character""",
    re.VERBOSE,
)
_FIX = "Choose the encoding (--encoding), or save the file as UTF-8."
_SAMPLE_BYTES = 2**16


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    notes: tuple[Note, ...] = ()

    def lines(self) -> list[str]:
        """With their endings. Unlike `str.splitlines`, only CR and LF end a line."""
        check_height(max(self.text.count("\n"), self.text.count("\r")) // 2, exported=True)
        return _LINE.findall(self.text)

    def grid(self, form: str) -> Grid:
        return Grid([f"Read as {form} ({self.encoding})."], notes=list(self.notes))


def decode(data: bytes, encoding: str | None) -> Decoded:
    named = encoding or next((name for bom, name in _BOMS.items() if data.startswith(bom)), _wide(data))
    decoded = _decode_as(data, named) if named else _detect(data.removeprefix(codecs.BOM_UTF8))
    text = decoded.text.lstrip("\ufeff").removesuffix("\x1a")
    if not text or text.isspace():
        raise InputError("The file is empty.")
    if "\n\ufeff" in text and "swaplens_format" not in text[:_SAMPLE_BYTES]:
        text = text.replace("\n\ufeff", "\n")  # Files joined end to end.
    return Decoded(text, decoded.encoding, decoded.notes)


def _wide(data: bytes) -> str | None:
    """UTF-16 with no BOM shows as a zero in every other byte."""
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if len(data) % 2 or max(even, odd) < max(3, len(head) / 16) or min(even, odd) > max(even, odd) / 8:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _decode_as(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding), encoding.upper())
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(f"Line {line} is not valid {encoding}. {_FIX}") from error
    except (LookupError, ValueError) as error:
        raise InputError(
            f"{quoted(encoding)} is not a known encoding. Try utf-8, utf-16 or cp1252."
        ) from error


def _detect(data: bytes) -> Decoded:
    head = data[:_SAMPLE_BYTES].decode("latin-1")
    if len(_CONTROL.findall(head)) > max(4, len(head) / 25) and "swaplens_format" not in head:
        raise InputError(f"The file holds binary data, not text. {FORMATS}")
    try:
        return Decoded(data.decode(), "UTF-8")
    except UnicodeDecodeError:
        pass
    valid = data.decode(errors="ignore")
    good = len(valid) - len(valid.encode("ascii", "ignore"))
    bad = len(data) - len(valid.encode())
    return _mend_utf8(data) if good >= bad else _guess(data)


def _mend_utf8(data: bytes) -> Decoded:
    """UTF-8 with a few lines pasted in from a Windows file."""
    lines = Decoded(data.decode(errors="surrogateescape"), "").lines()
    notes = []
    for index, line in enumerate(lines):
        lines[index], mended = _BAD_BYTE.subn(
            lambda match: bytes([ord(match[0]) - 0xDC00]).decode("cp1252", "replace"), line
        )
        if mended:
            notes.append(Note(index + 1, "some bytes are not UTF-8, and were read as Windows-1252"))
    return Decoded("".join(lines), "UTF-8", tuple(notes))


def _guess(data: bytes) -> Decoded:
    from charset_normalizer import from_bytes

    lines = [(n, line) for n, line in enumerate(data.splitlines(), 1) if not line.isascii()]
    sample = b"\n".join(line for _, line in lines[:200])
    matches = list(from_bytes(sample, cp_isolation=_LEGACY, threshold=0.3, preemptive_behaviour=False))
    likely = [name for match in matches for name in sorted(match.could_be_from_charset, key=_rank)]
    if _KANA.search(sample.decode("cp932", "replace")):
        likely.insert(0, "cp932")
    elif _looks_western(sample):
        likely.insert(0, "cp1252")
    for encoding in likely:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        line, raw = lines[0]
        word = next((word for word in raw.decode(encoding, "replace").split() if not word.isascii()), "")
        message = f"the file is not UTF-8, so {encoding} was guessed. If {quoted(word)} looks wrong, "
        return Decoded(text, encoding, (Note(line, message + "choose the encoding (--encoding)"),))
    raise InputError(f"Line {lines[0][0]} is not UTF-8, and the encoding could not be told. {_FIX}")


def _rank(encoding: str) -> int:
    return _LEGACY.index(encoding) if encoding in _LEGACY else len(_LEGACY)


def _looks_western(sample: bytes) -> bool:
    """Statistics say little about a few accents, so Windows-1252 is preferred unless it gives nonsense."""
    text = sample[:_SAMPLE_BYTES].decode("cp1252", "replace")
    return len(_NOT_WESTERN.findall(text)) <= len(re.findall(r"[^\x00-\x7f]", text)) / 30
