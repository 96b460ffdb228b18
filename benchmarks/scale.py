"""How time and memory grow with the input."""

import csv
import random
from itertools import pairwise
from pathlib import Path

from core.pairs.suites import all_suites
from core.pairs.words import words

from .timing import empty_cache, in_turns, row, run_command

AUDITED = (2000, 20_000, 200_000)


def _texts(count: int) -> list[str]:
    """Distinct short texts: seeded draws of words from the bundled suites."""
    rng, vocabulary = (
        random.Random(0),
        sorted({word for text, _ in all_suites().pairs for word in words(text)}),
    )
    return [" ".join(rng.sample(vocabulary, rng.randint(4, 8))) for _ in range(count)]


def many_pairs(rounds: int, _: Path) -> None:
    """Each pair brings a new text, so that ten times the pairs is ten times the model's work."""
    peaks = []

    def score(count: int) -> float:
        texts = _texts(count + 1)
        with empty_cache() as folder:
            with (folder / "pairs.csv").open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows([("text_a", "text_b"), *pairwise(texts)])
            seconds, peak, _ = run_command("score", folder / "pairs.csv")
        peaks.append(peak)
        return seconds

    small, large = in_turns(rounds, lambda: score(8000), lambda: score(80_000))
    row("80,000 pairs, time against 8,000", large / small, f"{large:.0f} s, {small:.0f} s", most=11)
    row("  peak memory, GB", max(peaks), "", most=2.5)


def audit(_: int, __: Path) -> None:
    """One round: it is long. Every tenth text is a line of a templated log, so that many pairs collide."""
    before = None
    for count in AUDITED:
        texts = [
            text if n % 10 else f"order {n} was shipped to the depot" for n, text in enumerate(_texts(count))
        ]
        with empty_cache() as folder:
            (folder / "texts.txt").write_text("\n".join(texts), encoding="utf-8")
            seconds, peak, said = run_command(
                "audit", folder / "texts.txt", "--json", main="benchmarks.in_model"
            )
        outside, largest = 1 - float(said.split()[-1]) / seconds, count == AUDITED[-1]
        row(f"Audit of {count:,} texts, peak memory, GB", peak, f"{seconds:.0f} s", most=2.5)
        row("  share of the time outside the models", outside, "", most=0.15 if largest else None)
        if before:
            row("  time against a tenth of the texts", seconds / before, "")
        before = seconds
