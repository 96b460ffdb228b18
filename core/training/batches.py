"""Deal the training material into steps."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .corpus import Family, general_sentences, neighbour_groups, training_families

FAMILIES_PER_STEP = 8
GENERAL_PER_STEP = 3
PAIRS_PER_STEP = 4

Pair = tuple[str, str, bool]


@dataclass(frozen=True)
class Batch:
    """The texts of one step."""

    contrasts: list[tuple[str, str, str, str]]
    """A sentence, a rewording of it, and the twin of each, which means something else."""
    harmless: list[tuple[str, str]]
    """Two orders of one sentence."""
    general: list[str]
    neighbours: list[str]
    labelled: list[Pair]

    def texts(self) -> list[str]:
        """Every distinct text."""
        groups = [*self.contrasts, *self.harmless, self.general, self.neighbours]
        groups += [pair[:2] for pair in self.labelled]
        return list(dict.fromkeys(text for group in groups for text in group))


def batches(steps: int, seed: int, pairs: Sequence[Pair] = ()) -> Iterator[Batch]:
    """One batch a step, with a few of the user's labelled pairs in each if there are any."""
    rng = random.Random(seed)
    families = training_families(steps * FAMILIES_PER_STEP, seed)
    general, groups = general_sentences(), neighbour_groups()
    for start in range(0, len(families), FAMILIES_PER_STEP):
        batch = Batch([], [], rng.sample(general, GENERAL_PER_STEP), rng.choice(groups), _some(pairs, rng))
        for family in families[start : start + FAMILIES_PER_STEP]:
            _add(batch, family, rng)
        yield batch


def _some(pairs: Sequence[Pair], rng: random.Random) -> list[Pair]:
    return rng.sample(pairs, min(PAIRS_PER_STEP, len(pairs)))


def _add(batch: Batch, family: Family, rng: random.Random) -> None:
    i, j = rng.sample(range(len(family.same)), 2)
    if family.different:
        batch.contrasts.append((family.same[i], family.same[j], family.different[i], family.different[j]))
    else:
        batch.harmless.append((family.same[i], family.same[j]))
