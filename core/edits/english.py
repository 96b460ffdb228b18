"""Whether a sentence is English enough for English rules."""

from .lexicon import UNITS, listed
from .sentence import Sentence, is_function_word
from .verbs import ANY_FORM, looks_past

_FOREIGN = listed("foreign_words")
_SHARED = listed("shared_words")
_NOUNS = listed("animate", "conversions", "colours") | UNITS


def is_english(s: Sentence) -> bool:
    """Names count for neither side: "Juan de la Cruz" turns up in English text too."""
    english = foreign = 0
    for index, word in enumerate(s.words):
        if not word[0].isalpha() or (index and s.is_capital(index)):
            continue
        if word in _FOREIGN or not (word.replace("'", "").isascii() or s.is_capital(index)):
            foreign += word not in _SHARED
        elif word not in _SHARED:
            english += is_function_word(word) or word in ANY_FORM or word in _NOUNS or looks_past(word)
    if english or foreign:
        return english > foreign
    # Words such as "is" and "to" are foreign too, but convince where they make up much of the text.
    return s.vocabulary.isdisjoint(_FOREIGN) and 3 * sum(word in _SHARED for word in s.words) >= s.end > 1
