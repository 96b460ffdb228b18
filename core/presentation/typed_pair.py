"""The words of Try a pair."""

from collections.abc import Iterable, Sequence

from ..scoring.scorer import Can, Scorer
from ..studies.typed_pair import PairScore, Standing
from .answer import Answer
from .cards import Card, score_card
from .names import model_name, scale_title, title
from .numbers import joined

NO_SWAP = "No swap was found in sentence A. Pick the two parts to exchange:"


def answer(scores: Sequence[PairScore], *, identical: bool) -> Answer:
    """How many of the models take the two texts for the same."""
    if not (known := [one for one in scores if one.matches is not None]):
        return Answer("No model has scored this pair yet.")
    others = [model_name(one.model) for one in known if not one.matches]
    first = f"{model_name(known[0].model)} gives {known[0].score:.3f}"
    if identical:
        return Answer(f"The two texts are identical, and {first}.")
    said = f"{first}, and so calls these two {'the same' if known[0].matches else 'different'}."
    if len(others) in (0, len(known)):
        return Answer(said + " The other models agree." * (len(known) > 1))
    differing = [model_name(one.model) for one in known if one.matches != known[0].matches]
    return Answer(f"{said} {f'{differing[0]} disagrees' if len(differing) == 1 else 'Some others disagree'}.")


def waiting_cards(models: Iterable[Scorer]) -> list[Card]:
    """Stand-ins of the same size as `cards`."""
    return [*(Card(model_name(model), "…") for model in models), Card("Words in common", "…", "…\n…")]


def cards(scores: Sequence[PairScore]) -> list[Card]:
    """Each model's score, and the overlap by the first one's tokens."""
    first = scores[0]
    detail = f"Jaccard, on tokens\n{first.word_jaccard:.2f} on whole words"
    overlap = Card(
        "Words in common", f"{first.jaccard:.2f}", detail if first.model.can(Can.TOKENS) else "Jaccard"
    )
    return [*(score_card(model_name(one.model), one) for one in scores), overlap]


def axis(model: Scorer) -> str:
    """The title of the axis on which the pair is set among the bundled ones."""
    return f"{model_name(model)}: {scale_title(model.scale)} of the bundled pairs"


def caption(standings: Sequence[Standing]) -> str:
    """Where the pair falls among the bundled ones."""
    shares = [f"{one.share:.0%} of the {one.pairs} “{title(one.category)}” pairs" for one in standings]
    placed = f"This pair scores above {joined(shares)}. " if shares else ""
    return f"{placed}Above, words that moved are highlighted and new ones are dotted."


def closer(both: Sequence[tuple[PairScore, PairScore]]) -> str:
    """Which of B and C each model puts closer to A."""
    groups = {
        "B is closer to A for": [model_name(b.model) for b, c in both if b.score > c.score],
        "C is closer to A for": [model_name(b.model) for b, c in both if c.score > b.score],
        "They tie for": [model_name(b.model) for b, c in both if b.score == c.score],
    }
    return " ".join(f"{verdict} {joined(names)}." for verdict, names in groups.items() if names)


def third_cards(both: Sequence[tuple[PairScore, PairScore]]) -> list[Card]:
    """Each model's score for A and C, over that for A and B."""
    return [
        Card(f"{model_name(b.model)}, A and C", f"{c.score:.3f}", f"A and B: {b.score:.3f}") for b, c in both
    ]
