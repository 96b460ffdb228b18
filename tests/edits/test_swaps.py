"""The swap, on sentences of the kind that a room calls out. They are model-written and model-labelled."""

import csv
import subprocess
import sys

import pytest

from core.config import DATA, ROOT
from core.edits import edits_of, phrases_of, swap_phrases
from core.errors import InputError
from core.pairs import words

SWAPS = """
Cats chase mice. | Mice chase cats.
Dogs chase cats. | Cats chase dogs.
The dog bit the postman. | The postman bit the dog.
Priya tutors Ken in chemistry. | Ken tutors Priya in chemistry.
Codeine is metabolised to morphine. | Morphine is metabolised to codeine.
Will Smith slapped Chris Rock. | Chris Rock slapped Will Smith.
Will Spain beat Italy? | Will Italy beat Spain?
Google acquired YouTube | YouTube acquired Google
Apple sued Samsung. | Samsung sued Apple.
Twitter banned Trump | Trump banned Twitter
microsoft bought github | github bought microsoft
tesla outsells ford | ford outsells tesla
Man Bites Dog | Dog Bites Man
The cop is chasing a robber | A robber is chasing the cop
Sarah texted Mike. | Mike texted Sarah.
I love you | You love me
He kissed her | She kissed him
He lied to me. | I lied to him.
I'm older than my brother | My brother is older than me
My wife earns more than I do. | I earn more than my wife.
The kids don't trust the babysitter. | The babysitter doesn't trust the kids.
Inflation drives up wages. | Wages drive up inflation.
Does smoking cause cancer? | Does cancer cause smoking?
Do vaccines cause fever? | Does fever cause vaccines?
When did Germany invade Poland? | When did Poland invade Germany?
Was Lincoln shot by Booth? | Was Booth shot by Lincoln?
The fly got eaten by the spider | The spider got eaten by the fly
The patient is being examined by two doctors. | Two doctors are being examined by the patient.
An elephant is bigger than a horse. | A horse is bigger than an elephant.
Ibuprofen is stronger than paracetamol. | Paracetamol is stronger than ibuprofen.
Aspirin increases the effect of warfarin. | Warfarin increases the effect of aspirin.
Simvastatin potentiates warfarin | Warfarin potentiates simvastatin
Real Madrid beat Manchester City 3-1. | Manchester City beat Real Madrid 3-1.
The Lakers beat the Celtics in overtime. | The Celtics beat the Lakers in overtime.
Mary gave John flowers | John gave Mary flowers
Dr. Smith referred the patient to Dr. Jones. | Dr. Jones referred the patient to Dr. Smith.
Darth Vader is Luke's father. | Luke is Darth Vader's father.
Elon Musk fired the CEO of Twitter. | The CEO of Twitter fired Elon Musk.
The guard accused the clerk of theft. | The clerk accused the guard of theft.
John is in love with Mary. | Mary is in love with John.
All squares are rectangles. | All rectangles are squares.
I prefer tea to coffee. | I prefer coffee to tea.
Tom thinks that Mary loves John. | Tom thinks that John loves Mary.
On Friday Maya paid Omar. | On Friday Omar paid Maya.
The virus spreads from bats to humans. | The virus spreads from humans to bats.
flights from london to new york | flights from new york to london
translate german to italian | translate italian to german
"""
NO_SECOND_PARTY = [
    "Who beat Brazil?",
    "I need a taxi",
    "what is the fee for a new card",
    "How do I move my pension to a new firm?",
    "Does the hotel have a pool?",
    "The boy is sticking his tongue out.",
    "A man is holding water.",
    "A man is rowing a boat.",
    "The bridge is one of the oldest crossings in town.",
    "Ann is the heir of Ben Holt, the mayor.",
]


def swaps(sentence):
    return [edit.text for edit in edits_of(sentence) if edit.kind in ("swap", "direction")]


def suite(name):
    with (DATA / "suites" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("line", SWAPS.strip().splitlines())
def test_swap(line):
    sentence, swapped = line.split(" | ")
    assert swaps(sentence) == [swapped]


@pytest.mark.parametrize("sentence", NO_SECOND_PARTY)
def test_no_swap_without_a_second_party(sentence):
    assert swaps(sentence) == []


def test_the_anchors_get_the_suites_own_swap():
    assert sum(swaps(row["anchor"])[:1] == [row["swap"]] for row in suite("roles")) >= 122


def test_a_symmetric_relation_is_not_offered_as_a_change_of_meaning():
    for row in suite("symmetric"):
        assert row["text_b"] not in swaps(row["text_a"])


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("The old dog bit Dr. Lee's cat in New York.", ["The old dog", "Dr. Lee's cat", "New York"]),
        ("Ann met Ben. She thanked Ben.", ["Ann", "Ben", "She"]),
        ("Cats chase mice", ["Cats", "mice"]),
        ("Кошка ловит мышь", []),
        ("", []),
    ],
)
def test_phrases(text, phrases):
    assert phrases_of(text) == phrases


@pytest.mark.parametrize(
    ("text", "first", "second", "expected"),
    [
        ("Cats chase mice.", "mice", "Cats", "Mice chase cats."),
        ("Ann likes cats.", "Ann", "cats", "Cats likes Ann."),
        ("The dog met Ann.", "The dog", "Ann", "Ann met the dog."),
        ("An owl saw a fox.", "owl", "fox", "A fox saw an owl."),
        ("Samsung copied iPhone", "Samsung", "iPhone", "iPhone copied Samsung"),
        ("猫が犬を追う", "猫", "犬", "犬が猫を追う"),
    ],
)
def test_chosen_spans_get_their_capitals_and_articles(text, first, second, expected):
    assert swap_phrases(text, first, second) == expected


def test_articles_follow_with_no_tagger_too():
    assert words.swap_phrases("An hour beats a unit", "hour", "unit") == "A unit beats an hour"


@pytest.mark.parametrize("text", ["", "Ann met Ben."])
def test_a_span_that_is_not_there_is_refused(text):
    with pytest.raises(InputError):
        swap_phrases(text, "Ann", "Cy")


def test_threads_share_one_tagger_and_load_no_other_model():
    code = """
import sys
from concurrent.futures import ThreadPoolExecutor
from core.edits import edits_of, tagging
found = set(ThreadPoolExecutor(8).map(lambda text: edits_of(text)[0].text, ["Cats chase mice."] * 32))
print(found, tagging._load.cache_info().misses, {"torch", "spacy", "wordfreq"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout == "{'Mice chase cats.'} 1 set()\n"
