"""The version, where data and the cache live, and how much input is accepted."""

import os
import platform
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

__version__ = "0.1.0"

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "data"

# Each limit is checked before a model loads.
MAX_PAIRS = 200_000
MAX_TEXTS = 200_000
MAX_TEXT_CHARS = 20_000
MAX_FILE_BYTES = 100 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_NESTING = 20
MAX_COLUMNS = 1_000
MAX_CELLS = 30_000_000
MAX_EXPORT_ROWS = 2_000_000  # A table of scores repeats each pair for each model.

_LIBRARIES = ("sentence-transformers", "transformers", "torch", "umap-learn", "scikit-learn", "numpy")


def cache_folder() -> Path:
    """The user's cache: SWAPLENS_CACHE, or the platform's usual place."""
    if moved := os.environ.get("SWAPLENS_CACHE"):
        return Path(moved).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("swaplens", appauthor=False)


def library_versions() -> dict[str, str]:
    """The versions of swaplens, Python and the libraries that a result depends on."""
    versions = {"swaplens": __version__, "python": platform.python_version()}
    for name in _LIBRARIES:
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    return versions
