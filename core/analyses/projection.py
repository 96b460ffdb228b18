"""Sentences on a plane, by seeded UMAP or by PCA."""

import threading
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..models.loading import HEAVY_IMPORTS
from ..models.memo import Batches, remember, remember_one
from ..models.policy import report
from ..models.registry import ModelSpec
from ..pairs.pair_set import title
from ..scoring.embedding import Vectors, unit
from ..scoring.methods import embedder
from .judged import Judged
from .stats import SEED, Array

MOST_PAIRS = 1000
FEWEST_FOR_UMAP = 10
_one_umap_at_a_time = threading.Lock()  # Two threads inside numba's work queue abort the process.


@dataclass(frozen=True)
class Settings:
    method: str = "UMAP"
    neighbours: int = 15
    distance: float = 0.1


def map_vectors(spec: ModelSpec, texts: Sequence[str]) -> Vectors:
    """Half precision is plenty for a picture, and small enough to store for the bundled suites."""

    def compute(missing: list[tuple[str]]) -> Batches:
        vectors = embedder(spec).vectors([text for (text,) in missing]).astype("<f2")
        return [(range(len(missing)), [vector.tobytes() for vector in vectors])]

    items, plain = [(text,) for text in texts], spec.method == "bi-encoder"
    rows = remember(spec, "map vectors", items, compute, storable=plain)
    return unit(np.frombuffer(b"".join(rows), dtype="<f2").reshape(len(texts), -1).astype(np.float32))


def pca(vectors: Vectors) -> Array:
    centred = vectors - vectors.mean(axis=0)
    left, strengths, _ = np.linalg.svd(centred, full_matrices=False)
    points = np.zeros((len(vectors), 2))
    points[:, : len(strengths[:2])] = left[:, :2] * strengths[:2]
    return points


def umap(vectors: Vectors, settings: Settings) -> Array:
    """Equal vectors are projected once, since UMAP would set them apart. Too few for it get PCA."""
    distinct, index = np.unique(vectors, axis=0, return_inverse=True)
    if len(distinct) < FEWEST_FOR_UMAP:
        return pca(vectors)
    report("Running UMAP (the first run on a machine compiles it, for a minute or more)", 0, 1)
    with _one_umap_at_a_time, warnings.catch_warnings(action="ignore"):
        with HEAVY_IMPORTS:
            from umap import UMAP
        distances = (1 - distinct @ distinct.T).clip(min=0)
        np.fill_diagonal(distances, 0)
        reducer = UMAP(
            n_neighbors=min(settings.neighbours, len(distinct) - 1),
            min_dist=settings.distance,
            metric="precomputed",
            init=pca(distinct).astype(np.float32),
            random_state=SEED,
            n_jobs=1,
            compatibility_layout=True,
        )
        return np.asarray(reducer.fit_transform(distances)[index.ravel()])


def layout(spec: ModelSpec, texts: Sequence[str], settings: Settings) -> Array:
    """A point for each text."""
    if settings.method == "PCA" or len(texts) < FEWEST_FOR_UMAP:
        settings = Settings("PCA")

    def project() -> bytes:
        vectors = map_vectors(spec, texts)
        points = pca(vectors) if settings.method == "PCA" else umap(vectors, settings)
        return points.astype("<f4").tobytes()

    key = (repr(settings), *texts)
    # Other settings need no model while the vectors are stored.
    found = remember_one(spec, "layout", key, project, needs_model=False)
    return np.frombuffer(found, dtype="<f4").reshape(-1, 2)


def place(spec: ModelSpec, texts: Sequence[str], points: Array, added: Sequence[str]) -> Array:
    """Put new texts among their nearest neighbours on a finished map, so that the map holds still."""
    similarity = map_vectors(spec, added) @ map_vectors(spec, texts).T
    nearest = np.argsort(-similarity, axis=1)[:, :5]
    weights = 1 / np.maximum(1 - np.take_along_axis(similarity, nearest, axis=1), 1e-4) ** 4
    return np.asarray(np.einsum("ij,ijk->ik", weights / weights.sum(axis=1, keepdims=True), points[nearest]))


def headline(judged: Judged, starts: Array, ends: Array) -> str:
    """How far apart pairs land, beside how far apart they truly are."""
    width = float(np.ptp(np.concatenate([starts, ends]), axis=0).max()) or 1.0
    gaps = np.linalg.norm(starts - ends, axis=1) / width
    present = judged.categories()
    compared = [kind for kind in ("swap", "paraphrase") if kind in present] or present[:2]
    parts = (
        f"“{title(kind)}” pairs land {np.median(gaps[among]):.2%} of the map's width apart, at a true "
        f"cosine distance of {np.median(1 - judged.scores[among]):.3f}"
        for kind in compared
        for among in [judged.of(kind)]
    )
    return f"At the median, {'; '.join(parts)}."
