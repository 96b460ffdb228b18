import pytest

from core.edits import edits_of

EDITED = {
    "swap": [
        (
            "The play, staged by Nina Orlov, starred Tess Vane.",
            "The play, staged by Tess Vane, starred Nina Orlov.",
        ),
        (
            "Carl Moss was nursed by his daughter Nina Orlov.",
            "His daughter Nina Orlov was nursed by Carl Moss.",
        ),
        ("Carl Moss won the cup against Ivan Roth.", "Ivan Roth won the cup against Carl Moss."),
        (
            "She was born in Salem, Oregon and later moved to Lisbon.",
            "She was born in Lisbon and later moved to Salem, Oregon.",
        ),
        ("Dornby is a village in northern Norway.", "Northern Norway is a village in Dornby."),
        ("We have a mill in Graz and a shop in Linz.", "We have a mill in Linz and a shop in Graz."),
        ("The mill opened in 1902 and burned in 1931.", "The mill opened in 1931 and burned in 1902."),
        ("An orange kite above a blue tent.", "A blue kite above an orange tent."),
        ("A wooden spoon and a metal bowl.", "A metal spoon and a wooden bowl."),
        ("A round mirror near a green door.", "A green mirror near a round door."),
        ("A mug resting on a book.", "A book resting on a mug."),
        ("A girl feeding a goat.", "A goat feeding a girl."),
        ("Take 2 tablets for 10 days.", "Take 10 tablets for 2 days."),
        ("We paid $40 for 12 tickets.", "We paid $12 for 40 tickets."),
    ],
    "direction": [
        ("She moved from Salem, Oregon to Reno.", "She moved from Reno to Salem, Oregon."),
        ("They sailed from Cork in 1850 to Boston.", "They sailed from Boston in 1850 to Cork."),
        ("Book a cab from the pier to my hotel.", "Book a cab from my hotel to the pier."),
    ],
    "conjuncts": [
        ("It is sold in Peru, Chile and Cuba.", "It is sold in Peru, Cuba and Chile."),
        (
            "In 1990, Carl Moss and Ivan Roth opened a shop.",
            "In 1990, Ivan Roth and Carl Moss opened a shop.",
        ),
        ("A shelf with a clock and a blue mug.", "A shelf with a blue mug and a clock."),
    ],
    "phrase": [
        ("In 1990 she opened a shop.", "She opened a shop in 1990."),
        ("She was born on 4 May 1920 in Graz.", "On 4 May 1920, she was born in Graz."),
        ("A girl is singing in the garden.", "In the garden, a girl is singing."),
    ],
}
REFUSED = {
    "swap": [
        "Carl Moss wrote a book with Ivan Roth.",
        "Carl Moss was married to Nina Orlov.",
        "Carl Moss played against Ivan Roth.",
        "Carl Moss, also known as Ivan Roth, sings.",
        "Carl Moss was born Ivan Roth.",
        "Carl Moss is a friend of Ivan Roth.",
        "It is sold in Peru, Chile and Cuba.",
        "Oslo is 300 miles from Stockholm.",
        "A red car and a blue car.",
        "A glass of red wine on a white table.",
        "We saw ten people, including two boys.",
        "We carried 2.5 litres for 4 goats.",
        "Critics called Ann a genius.",
    ],
    "direction": [
        "She teaches poets from Ovid to Keats.",
        "The murals can be seen from Graz to Linz.",
        "He moved to a school that covers thinkers from Plato to Kant.",
        "They moved from Reno to Salem in Oregon.",
    ],
    "conjuncts": ["It grows in northern Chile and Peru.", "A man with a hat and a woman."],
    "phrase": ["She was hired in 1990 and left for Graz.", "A cat is lying in the garden."],
}


def edit(kind, sentence):
    return next((edit.text for edit in edits_of(sentence) if edit.kind == kind), None)


@pytest.mark.parametrize(("kind", "pair"), [(kind, pair) for kind in EDITED for pair in EDITED[kind]])
def test_edit(kind, pair):
    assert edit(kind, pair[0]) == pair[1]


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind in REFUSED for text in REFUSED[kind]])
def test_symmetric_or_broken_edits_are_withheld(kind, text):
    assert edit(kind, text) is None


@pytest.mark.parametrize("piece", ["Carl Moss met ", "Oslo , ", "a red car ", "2 goats ", "in 1990 ", "Aa "])
def test_a_run_too_long_to_be_a_sentence_is_not_tagged(piece, monkeypatch):
    monkeypatch.setattr("core.edits.sentence.tag", pytest.fail)
    assert edits_of("It was " + piece * (40_000 // len(piece))) == []
