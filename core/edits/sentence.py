"""A sentence as tokens that remember their place, so that an edit leaves the rest as it was typed."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from .lexicon import AUXILIARIES, FUNCTION_WORDS, NEGATORS, QUESTION_WORDS, TITLES

# Addresses, dates, decimals and hyphenated words stay whole, so that no rule edits a part of one.
_TOKEN = re.compile(
    r"https?://\S+|(?<!\S)['’](?:s|re|ve|ll|d|m)\b|\w+(?:(?:[-'’.:/@&=]|(?<=\d),(?=\d))\w+)*|\S"
)
_SENTENCE_END = re.compile(r"(?<!\w)(\w+) ?[.!?]\s+(?=[A-Z])")
_CONTRACTED = re.compile(r"n't$|'(?:re|ve|ll|d|m)$|^(?:it|he|she|that|there|here|what|who|how|where|let)'s$")

Change = tuple[int, int, str]
"""Put this text in place of the tokens from the first index up to the second."""


def capitalised(text: str) -> str:
    """With an opening capital, unless the first word has its own, as in "iPhone"."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def is_function_word(word: str) -> bool:
    return word in FUNCTION_WORDS or bool(_CONTRACTED.search(word))


def is_negator(word: str) -> bool:
    return word in NEGATORS or word == "cannot" or word.endswith("n't")


def _article_for(word: str) -> str:
    vowel_sound = re.match(r"(?!uni[^mn]|us[eu]|eu|one\b)[aeiou]|hour|honest|8|1[18]\b", word.lower())
    return "an" if vowel_sound else "a"


class Sentence:
    """Indexing gives a lower-cased token, and "" beyond either end, so that rules can look around freely."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tokens = list(_TOKEN.finditer(text))
        self.words = [token.group().lower().replace("’", "'") for token in self._tokens]
        self.vocabulary = frozenset(self.words)
        self.end = len(self.words)
        """Where the closing punctuation starts."""
        while self[self.end - 1] in (".", "!", "?"):
            self.end -= 1

    def __getitem__(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def typed(self, start: int, end: int | None = None) -> str:
        """One token, or a run of them, as it was typed."""
        end = start + 1 if end is None else end
        if not 0 <= start < end <= len(self.words):
            return ""
        return self.text[self._tokens[start].start() : self._tokens[end - 1].end()]

    def inside(self, start: int, end: int) -> str:
        """A run of tokens as it would be typed in mid-sentence, given that it is no name."""
        text = self.typed(start, end)
        return text[0].lower() + text[1:] if start == 0 and self[0] != "i" else text

    def is_capital(self, index: int) -> bool:
        return self.typed(index)[:1].isupper()

    def is_plain(self, index: int) -> bool:
        """Whether a token is an ordinary word here, and no part of a name or title."""
        typed = self.typed(index)
        if index == 0 and typed[1:] == typed[1:].lower():
            return not self.is_capital(1) or self[1] == "i" or is_function_word(self[0])
        return typed.islower() or typed.replace("’", "'").partition("'")[0] == "I"

    def is_content(self, index: int) -> bool:
        return self[index][:1].isalpha() and not is_function_word(self[index])

    def touches_previous(self, index: int) -> bool:
        return 0 < index < len(self.words) and self._tokens[index - 1].end() == self._tokens[index].start()

    @cached_property
    def is_question(self) -> bool:
        return "?" in self.vocabulary or self[0] in AUXILIARIES or self[0].partition("'")[0] in QUESTION_WORDS

    @cached_property
    def is_negative(self) -> bool:
        return any(map(is_negator, self.vocabulary))

    def find(self, table: Mapping[str, str]) -> Iterator[Change]:
        """Each plainly typed occurrence of a key of up to three words, with its value. Longer keys first."""
        for start in range(self.end):
            for end in range(min(start + 3, self.end), start, -1):
                value = table.get(" ".join(self.words[start:end]))
                if value is not None and all(map(self.is_plain, range(start, end))):
                    yield start, end, value
                    break

    def edited(self, *changes: Change) -> str:
        """The text with some runs replaced. The opening capital and "a" or "an" follow suit."""
        text = self.text
        for start, end, new in sorted(changes, reverse=True):
            if self[start - 1] in ("a", "an") and self.is_plain(start - 1):
                start, new = start - 1, f"{_article_for(new)} {new}"
            if start == 0 and self.is_capital(0):
                new = capitalised(new)
            text = text[: self._tokens[start].start()] + new + text[self._tokens[end - 1].end() :]
        return text


def split_sentences(text: str) -> list[Sentence]:
    """Sentences whose texts join up to the original. Initials and titles end none."""
    cuts = [
        match.end()
        for match in _SENTENCE_END.finditer(text)
        if len(match[1]) > 1 and match[1].lower() not in TITLES
    ]
    return [Sentence(text[start:end]) for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
