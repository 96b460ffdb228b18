"""Where the bundled data and the user's cache live."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "data"


def cache_folder() -> Path:
    if moved := os.environ.get("SWAPLENS_CACHE"):
        return Path(moved).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("swaplens", appauthor=False)
