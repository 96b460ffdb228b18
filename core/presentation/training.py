"""What is said of a trained model."""

from ..evaluation.stats import Estimate
from ..training.results import UnseenResults
from ..training.train import Training
from .numbers import as_number


def measures(found: UnseenResults) -> dict[str, Estimate | None]:
    """Each result under its name."""
    return {
        "roles: triplets": found.triplets,
        "roles: triplets, no unrelated": found.hard_triplets,
        "roles: harmless above swap, AUC": found.harmless_above_swap,
        "paper: other edits, AUC": found.other_edits,
        **{f"held out: {name.replace('_', ' ')}": value for name, value in found.held_out.items()},
    }


def changes(done: Training) -> list[tuple[str, Estimate, Estimate]]:
    """Each measure's name, with its value before and after."""
    after = measures(done.after)
    return [(name, old, new) for name, old in measures(done.before).items() if old and (new := after[name])]


def model_card(done: Training) -> str:
    """The README of a trained model's folder."""
    rows = "\n".join(f"| {name} | {as_number(old)} | {as_number(new)} |" for name, old, new in changes(done))
    shared = f"{done.leaked} of the user's pairs share a sentence with the suites"
    leak = f"\n**{shared}, which flatters these figures.**\n"
    taught = f"{done.user_pairs:,} labelled pairs of the user's, for {done.steps:,} steps"
    return f"""---
library_name: sentence-transformers
pipeline_tag: sentence-similarity
---
# {done.base.name}, trained on who does what to whom

Fine-tuned by `swaplens train`, with its architecture and pooling unchanged, on model-written English
sentences and {taught} at seed {done.seed}.
Load it with `SentenceTransformer(folder)`. Its vectors are not comparable with the base model's: embed
everything again and choose the threshold anew.

| Measure (95% interval, n) | Before | After |
|---|---|---|
{rows}
{leak if done.leaked else ""}
`roles` and `paper` are swaplens's bundled suites. The held-out rows are triplet accuracy on passives made of
unseen words, and on constructions that training never shows. All are model-written and model-labelled.
"""
