"""Getting all that the dashboard needs onto this machine, and proving it by running it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from .analyses.projection import FEWEST_FOR_UMAP, Settings, map_vectors, umap
from .errors import SwaplensError
from .models.memo import uncached, user_cache
from .models.policy import policy
from .models.registry import DEFAULT_MODEL, default_models, registry, resolve
from .pairs.suites import load_suite
from .scoring.methods import scorer
from .scoring.scorer import distinct_texts


@dataclass(frozen=True)
class Step:
    name: str
    problem: str | None
    required: bool


def _run_model(name: str) -> None:
    with uncached():
        scorer(resolve(name)).measure(load_suite("paper").pairs[:1])


def _compile_umap() -> None:
    texts, _ = distinct_texts(load_suite("paper").pairs)
    with policy(live=False):
        vectors = map_vectors(registry()[DEFAULT_MODEL], texts[: 4 * FEWEST_FOR_UMAP])
    umap(vectors, Settings())


def _try_cache() -> None:
    cache = user_cache()
    cache.put({b"probe": b"1"})
    if not cache.get([b"probe"]):
        raise SwaplensError(f"{cache.path} cannot be written ({cache.problem}), so results will not be kept.")


def prepare(more: Iterable[str]) -> Iterator[Step]:
    def step(name: str, work: Callable[[], None], required: bool = True) -> Step:
        try:
            work()
        except SwaplensError as error:
            return Step(name, str(error), required)
        return Step(name, None, required)

    names = dict.fromkeys([*(spec.name for spec in default_models()), *more])
    yield from (step(name, partial(_run_model, name)) for name in names)
    yield step("UMAP", _compile_umap)
    yield step("the cache", _try_cache, required=False)
    if "role-sets" not in names:
        yield step("role-sets", partial(_run_model, "role-sets"), required=False)
