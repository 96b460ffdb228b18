"""The words of Try a pair."""

from collections.abc import Iterable, Sequence

from ..scoring.scorer import Can, Scorer
from ..studies.typed_pair import PairScore, Standing
from .cards import Card, score_card
from .names import scale_title, title
from .numbers import joined

NO_SWAP = "No swap was found in sentence A. Pick the two parts to exchange:"


def answer(scores: Sequence[PairScore], *, identical: bool) -> str:
    """Which models call the pair a match, and which do not."""
    groups = {
        verdict: [f"{one.model.name} ({one.score:.3f})" for one in scores if one.matches is matches]
        for verdict, matches in (("a match for", True), ("no match for", False))
    }
    said = "; ".join(f"{verdict} {joined(names)}" for verdict, names in groups.items() if names)
    if not said:
        return "No model has scored this pair yet."
    return f"{'The two texts are identical: ' + said if identical else said[0].upper() + said[1:]}."


def waiting_cards(models: Iterable[Scorer]) -> list[Card]:
    """Stand-ins of the same size as `cards`."""
    return [*(Card(model.name, "…") for model in models), Card("Jaccard overlap", "…", "…\n…")]


def cards(scores: Sequence[PairScore]) -> list[Card]:
    """Each model's score, and the overlap by the first one's tokens."""
    first = scores[0]
    detail = f"on {first.model.name}'s tokens\n{first.word_jaccard:.2f} on words"
    overlap = Card(
        "Jaccard overlap", f"{first.jaccard:.2f}", detail if first.model.can(Can.TOKENS) else "on words"
    )
    return [*(score_card(one.model.name, one) for one in scores), overlap]


def axis(model: Scorer) -> str:
    """The title of the axis on which the pair is set among the bundled ones."""
    return f"{model.name}: {scale_title(model.scale)} of the bundled pairs"


def caption(standings: Sequence[Standing]) -> str:
    """Where the pair falls among the bundled ones."""
    shares = [f"{one.share:.0%} of the {one.pairs} “{title(one.category)}” pairs" for one in standings]
    placed = f"This pair scores above {joined(shares)}. " if shares else ""
    return f"{placed}Above, moved words are orange and changed ones blue."


def closer(both: Sequence[tuple[PairScore, PairScore]]) -> str:
    """Which of B and C each model puts closer to A."""
    groups = {
        "B is closer to A for": [b.model.name for b, c in both if b.score > c.score],
        "C is closer to A for": [b.model.name for b, c in both if c.score > b.score],
        "They tie for": [b.model.name for b, c in both if b.score == c.score],
    }
    return " ".join(f"{verdict} {joined(names)}." for verdict, names in groups.items() if names)


def third_cards(both: Sequence[tuple[PairScore, PairScore]]) -> list[Card]:
    """Each model's score for A and C, over that for A and B."""
    return [Card(f"{b.model.name}, A and C", f"{c.score:.3f}", f"A and B: {b.score:.3f}") for b, c in both]
