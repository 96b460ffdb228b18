"""The versions that a result depends on."""

import platform
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version

__version__ = "0.1.0"
_LIBRARIES = (
    "sentence-transformers",
    "transformers",
    "torch",
    "umap-learn",
    "scikit-learn",
    "numpy",
    "spacy",
)


def library_versions() -> dict[str, str]:
    versions = {"swaplens": __version__, "python": platform.python_version()}
    for name in _LIBRARIES:
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    return versions
