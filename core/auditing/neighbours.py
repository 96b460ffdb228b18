"""Each text's nearest neighbours, exactly, without ever holding the full matrix of cosines."""

from collections.abc import Sequence

import numpy as np

from ..analyses.stats import Array
from ..models.memo import remember_one
from ..models.policy import report
from ..models.registry import ModelSpec
from ..scoring.embedding import Vectors
from ..scoring.methods import embedder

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
        report("Finding neighbours", start, len(vectors))
        for other in range(start, len(vectors), tile):  # Each tile serves its rows and its columns.
            cosines = vectors[start : start + tile] @ vectors[other : other + tile].T
            if other == start:
                np.fill_diagonal(cosines, -np.inf)
            else:
                _merge(best[other : other + tile], cosines.T, start, floor)
            _merge(best[start : start + tile], cosines, other, floor)
    best["score"][best["score"] < floor] = -np.inf
    return best


def neighbours(spec: ModelSpec, texts: Sequence[str], keep: int, floor: float) -> Array:
    def search() -> bytes:
        return nearest(embedder(spec).vectors(texts), keep, floor).tobytes()

    found = remember_one(spec, "neighbours", (repr((keep, floor)), *texts), search)
    return np.frombuffer(found, dtype=NEIGHBOUR).reshape(len(texts), keep)
