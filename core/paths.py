"""Where a deployment keeps its keys, files and embedded database. Works without Django."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_dir() -> Path:
    """`QUOTIENT_DATA_DIR`, or the user's data folder. Made on first use, for its owner's eyes only."""
    chosen = os.environ.get("QUOTIENT_DATA_DIR")
    path = Path(chosen).expanduser().absolute() if chosen else user_data_path("quotient", appauthor=False)
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path
