"""Getting all that the dashboard needs onto this machine, and proving it by running it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from ..errors import SwaplensError
from ..models.cache import user_cache
from ..models.registry import DEFAULT_MODEL
from ..models.running import run_options, uncached
from ..pairs.suites import load_suite
from ..scoring import Can, default_scorers, get_scorer
from ..scoring.records import distinct_texts
from ..scoring.scorer import scorers_at_hand
from ..studies.map import FEWEST_FOR_UMAP, Settings, map_vectors, umap


@dataclass(frozen=True)
class Step:
    """One thing that was tried, and why it failed if it did."""

    name: str
    problem: SwaplensError | None
    required: bool


def _run_model(name: str) -> None:
    model, pair = get_scorer(name), load_suite("paper").pairs[0]
    if model.can(Can.LOOK_UP):
        model.lacks(pair)  # It need not have them, but this reads and checks the whole file.
        return
    with uncached():
        model.measure([pair])


def _compile_umap() -> None:
    texts, _ = distinct_texts(load_suite("paper").pairs)
    with run_options(live=False):
        vectors = map_vectors(get_scorer(DEFAULT_MODEL), texts[: 4 * FEWEST_FOR_UMAP])
    umap(vectors, Settings())


def _try_cache() -> None:
    cache = user_cache()
    cache.put({b"probe": b"1"})
    if not cache.get([b"probe"]):
        raise SwaplensError(f"{cache.path} cannot be written ({cache.problem}), so results will not be kept.")


def prepare(more: Iterable[str]) -> Iterator[Step]:
    """Download and run the default models and `more`, compile UMAP, and try the cache."""

    def step(name: str, work: Callable[[], None], required: bool = True) -> Step:
        try:
            work()
        except SwaplensError as error:
            return Step(name, error, required)
        return Step(name, None, required)

    names = dict.fromkeys([*(model.name for model in default_scorers()), *more])
    remote = {model.name for model in scorers_at_hand(names) if model.can(Can.SEND)}
    for name in names:
        yield step(name + " (each new text needs its server)" * (name in remote), partial(_run_model, name))
    yield step("UMAP", _compile_umap)
    yield step("the cache", _try_cache, required=False)
