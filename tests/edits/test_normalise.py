import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

from core.edits import same_when_normalised


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Seats for 4 people", "seats for  four people."),
        ("Send 1,000 euros", "Send 1000 euros"),
        ("Send a thousand euros", "Send 1000 euros"),
        ("two hundred and forty-one days", "241 days"),
        ("between one hundred and two hundred", "between 100 and 200"),
        ("2.5 million visitors", "2,500,000 visitors"),
        ("two trillion stars", "2,000,000,000,000 stars"),
        ("nineteen hundred miles", "1900 miles"),
        ("the third floor", "the 3rd floor"),
        ("It costs $5.00", "It costs $5"),
        ("I can’t pay", "I cannot pay"),
        ("We do n't know .", "We do not know"),
        ("She's left", "She has left"),
        ("What's my PIN?", "what is my pin"),
        ("a 3-year check-in", "a three year check in"),
        ("at 7 p.m.", "at 7pm"),
        ("Café", "Cafe\u0301"),
        ("", " "),
    ],
)
def test_same(a, b):
    assert same_when_normalised(a, b)
    assert same_when_normalised(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("4 people", "6 people"),
        ("It is -5 outside", "It is 5 outside"),
        ("1.5 mg", "15 mg"),
        (".5 mg", "5 mg"),
        ("1,5 mg", "15 mg"),
        ("$20", "€20"),
        ("20%", "20"),
        ("3 + 4", "3 - 4"),
        ("x-y", "x y"),
        ("x != y", "x = y"),
        ("(2 + 3) * 4", "2 + 3 * 4"),
        ("C++", "C"),
        ("version 3.10", "version 3.1"),
        ("code 007", "code 7"),
        ("twenty, one", "21"),
        ("twenty and one", "21"),
        ("code zero five", "code 5"),
        ("6' of rope", '6" of rope'),
        ("we're here", "were here"),
        ("No, pets are allowed", "No pets are allowed"),
        ("You paid?", "You paid."),
        ("fine :)", "fine :("),
        ("👍", "👎"),
        ("?", "!"),
        ("Ann paid Ben", "Ben paid Ann"),
    ],
)
def test_different(a, b):
    assert not same_when_normalised(a, b)
    assert not same_when_normalised(b, a)


def test_every_spelled_number_equals_its_digits_and_no_others():
    for value in range(100):
        assert same_when_normalised(f"{num2words(value)} keys", f"{value} keys")
        assert not same_when_normalised(f"{num2words(value)} keys", f"{value + 1} keys")


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text(max_size=40))
def test_any_text_is_the_same_as_itself_with_padding(text):
    assert same_when_normalised(text, f" {text}\n")
