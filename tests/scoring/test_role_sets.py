import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.pairs.suites import bundled_rows
from core.pairs.words import jaccard
from core.scoring.methods.role_sets import roles_of


def test_the_roles_of_a_sentence():
    assert roles_of(["The old dog did not chase cats in the garden."])[0] == {
        ("dog", "agent"),
        ("cat", "patient"),
        ("garden", "in"),
        ("old", "describes dog"),
        ("chase", "predicate"),
        ("chase", "negated"),
    }


@pytest.mark.parametrize(
    "texts",
    [
        ("The dog chased the cat.", "The cat was chased by the dog."),
        ("She hired him.", "He was hired by her."),
        ("Did Ann hire Ben?", "Was Ben hired by Ann?"),
        ("The nurse woke up the doctor.", "The doctor was woken up by the nurse."),
        ("Ann and Ben hired Cy.", "Ben and Ann hired Cy."),
        ("Ann sold desks and lamps to Ben.", "Ann sold lamps and desks to Ben."),
        ("Ann gave Ben a book.", "Ann gave a book to Ben."),
        ("Maya paid Omar on Friday.", "On Friday Maya paid Omar."),
    ],
)
def test_the_same_roles(texts):
    first, second = roles_of(texts)
    assert first == second != frozenset()


def test_a_swap_shares_only_the_predicate():
    assert jaccard(*roles_of(["Cats chase mice.", "Mice chase cats."])) == 0.2


@pytest.mark.parametrize("text", ["", "?", "Hello!", "The dog slept.", "Ann paid Ben " * 500])
def test_it_abstains(text):
    assert roles_of([text]) == [frozenset()]


def test_a_reordering_outscores_a_swap_on_the_roles_suite():
    rows = bundled_rows("suites/roles.csv")
    triplets = [roles_of([row["anchor"], row["reorder"], row["swap"]]) for row in rows]
    assert all(map(all, triplets))
    assert sum(jaccard(anchor, same) > jaccard(anchor, swap) for anchor, same, swap in triplets) >= 115


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text(max_size=40))
def test_any_text_has_no_roles_or_at_least_two(text):
    assert len(roles_of([text])[0]) != 1
