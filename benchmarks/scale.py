"""How time and memory grow with the input."""

import csv
import random
from itertools import pairwise
from pathlib import Path

from core.auditing.neighbours import nearest
from core.pairs.suites import all_suites
from core.pairs.words import words
from core.scoring import as_embedder, get_scorer

from .timing import empty_cache, in_turns, row, run_command, timed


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
    """One round: it is long, and far from its bounds. Every tenth text is a line of a templated log."""
    texts = [
        f"order {n} was shipped to the depot" if n % 10 == 0 else text
        for n, text in enumerate(_texts(100_000))
    ]
    with empty_cache() as folder:
        scorer = as_embedder(get_scorer("minilm"))
        scorer.vectors(["warm"])
        embedding = timed(lambda: scorer.vectors(texts))
        vectors = scorer.vectors(texts)
        search = timed(lambda: nearest(vectors, 6, 0.8))
        (folder / "texts.txt").write_text("\n".join(texts), encoding="utf-8")
        peak = run_command("audit", folder / "texts.txt", "--json")[1]
    row(
        "100,000 texts, search time against embedding",
        search / embedding,
        f"{search:.0f} s, {embedding:.0f} s",
        most=1,
    )
    row("  peak memory of the audit, GB", peak, "vectors read from the cache", most=3)
