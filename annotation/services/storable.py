"""Text that every database takes. PDFs and file names can hold characters that PostgreSQL refuses."""

import re
from typing import Any

REFUSED = re.compile("[\0\ud800-\udfff]")


def storable(value: Any) -> Any:
    """Replace NUL and lone surrogates throughout a JSON value, one for one, so that offsets hold."""
    if isinstance(value, str):
        return REFUSED.sub("\ufffd", value)
    if isinstance(value, dict):
        return {key: storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [storable(item) for item in value]
    return value
