"""The one folder that holds a library's state."""

import fcntl
import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def data_folder() -> Path:
    """Find the folder, and create it for its owner's eyes only. It never depends on the working directory."""
    checkout = Path(__file__).resolve().parent.parent
    if chosen := os.environ.get("BIBWEB_DATA_DIR"):
        folder = Path(chosen).expanduser().resolve()
    elif (checkout / "manage.py").exists():
        folder = checkout / "data"
    else:
        folder = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "bibweb"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "queue").mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot use {folder} for data ({error.strerror}). Set BIBWEB_DATA_DIR to a writable folder."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """The folder's own key, generated on first use."""
    path = folder / "secret-key"
    path.touch(mode=0o600)
    with path.open("r+") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if not (key := file.read().strip()):
            key = secrets.token_urlsafe(50)
            file.write(key)
    return key
