"""Each text's nearest neighbours, exactly, without ever holding the full matrix of cosines."""

from collections.abc import Sequence

import numpy as np

from ..evaluation.stats import Array
from ..models.running import report_progress
from ..scoring.scorer import Scorer
from ..scoring.vectors import Vectors, as_embedder

NEIGHBOUR = np.dtype([("index", "<i4"), ("score", "<f4")])
TILE = 1024


def _merge(best: Array, cosines: Array, first: int, floor: float) -> None:
    """Take into `best` the cosines that beat a row's present neighbours. Their first column is `first`."""
    rows = np.flatnonzero(cosines.max(axis=1) >= np.maximum(best["score"].min(axis=1), floor))
    if not len(rows):
        return
    keep, candidates = best.shape[1], cosines[rows]
    columns = np.argpartition(candidates, -min(keep, candidates.shape[1]), axis=1)[:, -keep:]
    scores = np.hstack([best["score"][rows], np.take_along_axis(candidates, columns, axis=1)])
    indices = np.hstack([best["index"][rows], columns + first])
    order = np.argsort(-scores, axis=1, kind="stable")[:, :keep]
    best["score"][rows], best["index"][rows] = (
        np.take_along_axis(v, order, axis=1) for v in (scores, indices)
    )


def nearest(vectors: Vectors, keep: int, floor: float, tile: int = TILE) -> Array:
    """Shape (texts, keep), best first. A place with no neighbour from `floor` up scores minus infinity."""
    best = np.zeros((len(vectors), keep), dtype=NEIGHBOUR)
    best["score"] = -np.inf
    for start in range(0, len(vectors), tile):
        report_progress("Finding neighbours", start, len(vectors))
        for other in range(start, len(vectors), tile):  # Each tile serves its rows and its columns.
            cosines = vectors[start : start + tile] @ vectors[other : other + tile].T
            if other == start:
                np.fill_diagonal(cosines, -np.inf)
            else:
                _merge(best[other : other + tile], cosines.T, start, floor)
            _merge(best[start : start + tile], cosines, other, floor)
    best["score"][best["score"] < floor] = -np.inf
    return best


def neighbours(model: Scorer, texts: Sequence[str], keep: int, floor: float) -> Array:
    """`nearest`, for a model's vectors of the texts. The result is cached."""

    def search() -> bytes:
        return nearest(as_embedder(model).vectors(texts), keep, floor).tobytes()

    found = model.cache.one("neighbours", (repr((keep, floor)), *texts), search)
    return np.frombuffer(found, dtype=NEIGHBOUR).reshape(len(texts), keep)
