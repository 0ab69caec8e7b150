"""Where the trained models are."""

import os
from pathlib import Path

SHIPPED = Path(__file__).parent / "weights"


def model_path(name: str) -> Path:
    """The model of that name in `BIBWEB_MODEL_DIR`, or else the one that ships with bibweb."""
    folder = os.environ.get("BIBWEB_MODEL_DIR")
    if not folder:
        return SHIPPED / name
    if not Path(folder).is_dir():
        raise FileNotFoundError(f"BIBWEB_MODEL_DIR is {folder}, which is not a folder")
    own = Path(folder, name)
    return own if own.exists() else SHIPPED / name
