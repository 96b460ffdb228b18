"""Published files and reported inputs, where a copy lies beside the checkout."""

from pathlib import Path

import pytest

from core.reading import read_pairs

SHARED = Path(__file__).resolve().parents[3] / "shared"


def read(name):
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/{name} is absent")
    return read_pairs(SHARED / name)


@pytest.mark.parametrize(
    ("name", "pairs", "same", "graded"),
    [
        ("public/paws/dev.tsv", 8_000, 3_539, False),
        ("public/stsb/sts-dev.csv", 1_500, 264, True),
        ("public/sugarcrepe-pp/swap_att.json", 1_332, 666, False),
        ("public/mrpc/msr-para-test.tsv", 1_725, 1_147, False),
        ("public/sick/SICK_trial.txt", 500, 144, True),
        ("public/stsb-german/stsb-de-test.csv", 1_379, 338, True),
        ("inputs/everyday.csv", 10, 5, False),
        ("inputs/stray-quote.tsv", 3, 2, False),
        ("inputs/long-tail.csv", 1, 0, False),
    ],
)
def test_counts(name, pairs, same, graded):
    found = read(name)
    labels = found.frame["label"].tolist()
    assert (len(found), labels.count("same"), labels.count("different")) == (pairs, same, pairs - same)
    assert found.frame["grade"].notna().sum() == pairs * graded
    assert not any(note.skipped for note in found.notes)


def test_the_stray_quote_is_kept():
    assert read("inputs/stray-quote.tsv").pairs[0][0].startswith('"')


def test_data_problems():
    found = read("inputs/data-problems.csv")
    assert [(note.line, note.skipped) for note in found.notes] == [(2, False), (3, True)]
    assert found.pairs[1:] == [("boiler repair", "fix the boiler"), ("None", "NA")]


def test_markup_stays_as_typed():
    assert read("inputs/markup.csv").pairs[0] == ("=1+1 is two", "@team -5 degrees")
