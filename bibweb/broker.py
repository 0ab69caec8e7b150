"""Kombu's filesystem broker, made safe for several processes.

Kombu creates a message's file before it writes it. A worker that looks in between reads nothing and stops.
"""

import json
import time
from pathlib import Path
from typing import Any
from uuid import uuid4

from kombu.transport import filesystem


class FolderChannel(filesystem.Channel):
    # Fan-out keeps bindings in shared files, which have the same race. bibweb broadcasts nothing.
    supports_fanout = False

    # The two base classes name the second parameter differently.
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:  # type: ignore[override]
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid4()}.draft")
        draft.write_text(json.dumps(message))
        draft.rename(draft.with_suffix(f".{queue}.msg"))


class FolderTransport(filesystem.Transport):
    Channel = FolderChannel
