import csv
from collections import Counter

from core.config import DATA
from core.pairs.words import words

with (DATA / "audit" / "retrieval.csv").open(encoding="utf-8", newline="") as file:
    ROWS = list(csv.DictReader(file))
TEXT_COLUMNS = ["question", "passage", "twin", "twin_question"]


def test_retrieval_has_sixteen_full_rows_for_each_domain():
    assert all(list(row) == ["domain", *TEXT_COLUMNS] and all(row.values()) for row in ROWS)
    domains = Counter(row["domain"] for row in ROWS)
    assert domains == {"legal": 16, "medical": 16, "financial": 16, "social-bias": 16}


def test_a_twin_has_the_same_words_in_another_order():
    for row in ROWS:
        assert Counter(words(row["passage"])) == Counter(words(row["twin"]))
        assert words(row["passage"]) != words(row["twin"])


def test_retrieval_repeats_no_text():
    texts = [tuple(words(row[column])) for row in ROWS for column in TEXT_COLUMNS]
    assert len(set(texts)) == len(texts)


def test_the_example_log_has_a_few_exact_duplicates_and_no_blank_lines():
    lines = (DATA / "audit" / "example.txt").read_text(encoding="utf-8").splitlines()
    assert (len(lines), len(set(lines))) == (385, 378)
    assert all(line and line == line.strip() for line in lines)
