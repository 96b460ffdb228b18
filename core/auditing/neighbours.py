"""Each text's nearest neighbours, exactly, without ever holding the full matrix of cosines."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ..evaluation.stats import Array
from ..models.running import report_progress
from ..scoring.scorer import Scorer
from ..scoring.vectors import Vectors, as_embedder

NEIGHBOUR = np.dtype([("index", "<i4"), ("score", "<f4")])
TILE = 1024
CHECKPOINT = 20 * TILE
"""The search is cached after each so many texts, and a stopped one resumes from there."""
_SKETCH_SHARE = 1 / 4
_SLACK = 1e-4


def _sketches(vectors: Vectors) -> Vectors:
    """The main directions, and the length of the rest. Their dot product is never below the cosine."""
    sample = vectors[:: 1 + len(vectors) // (8 * TILE)]
    main = vectors @ np.linalg.eigh(sample.T @ sample)[1][:, -1 - int(_SKETCH_SHARE * sample.shape[1]) :]
    rest = np.einsum("ij,ij->i", vectors, vectors) - np.einsum("ij,ij->i", main, main)
    return np.column_stack([main, np.sqrt(rest.clip(min=0) + _SLACK)])


def _merge(best: Array, rows: Array, columns: Array, cosines: Array, floor: float) -> None:
    """Take into `best` the cosines that beat a row's present neighbours."""
    better = cosines.max(axis=1) >= np.maximum(best["score"][rows].min(axis=1), floor)
    keep, rows, cosines = best.shape[1], rows[better], cosines[better]
    top = np.argpartition(cosines, -min(keep, len(columns)), axis=1)[:, -keep:]
    scores = np.hstack([best["score"][rows], np.take_along_axis(cosines, top, axis=1)])
    indices = np.hstack([best["index"][rows], columns[top]])
    order = np.argsort(-scores, axis=1, kind="stable")[:, :keep]
    best["score"][rows], best["index"][rows] = (
        np.take_along_axis(v, order, axis=1) for v in (scores, indices)
    )


def nearest(vectors: Vectors, keep: int, floor: float, tile: int = TILE, known: Array | None = None) -> Array:
    """Shape (texts, keep), best first. A place with no neighbour from `floor` up scores minus infinity.

    `known` is the result for the first texts alone, in whole tiles.
    """
    best, done = np.zeros((len(vectors), keep), dtype=NEIGHBOUR), 0 if known is None else len(known)
    best["score"] = -np.inf
    if known is not None:
        best[:done] = known
    sketches = _sketches(vectors) if len(vectors) > tile else vectors
    for start in range(done, len(vectors), tile):
        for other in range(0, start + 1, tile):  # Each tile serves its rows and its columns.
            possible = sketches[start : start + tile] @ sketches[other : other + tile].T >= floor - _SLACK
            rows, columns = start + np.flatnonzero(possible.any(1)), other + np.flatnonzero(possible.any(0))
            if not len(rows):
                continue
            cosines = vectors[rows] @ vectors[columns].T
            if other == start:
                cosines[rows[:, None] == columns] = -np.inf
            else:
                _merge(best, columns, rows, cosines.T, floor)
            _merge(best, rows, columns, cosines, floor)
    best["score"][best["score"] < floor] = -np.inf
    return best


def neighbours(model: Scorer, texts: Sequence[str], keep: int, floor: float) -> Array:
    """`nearest`, for a model's vectors of the texts. The result is cached."""
    vectors = cache(lambda: as_embedder(model).vectors(texts))

    def among_first(count: int) -> Array:
        def search() -> bytes:
            done = (count - 1) // CHECKPOINT * CHECKPOINT
            known, first = among_first(done) if done > 0 else None, vectors()[:count]
            report_progress("Finding neighbours", done, len(texts))
            return nearest(first, keep, floor, known=known).tobytes()

        found = model.cache.one("neighbours", (repr((keep, floor)), *texts[:count]), search)
        return np.frombuffer(found, dtype=NEIGHBOUR).reshape(count, keep)

    return among_first(len(texts))
