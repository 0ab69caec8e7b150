"""Forms of a text that the database can match, the same on SQLite and PostgreSQL."""

import re
import unicodedata
from hashlib import blake2b

_IGNORED = re.compile(r"[\s\0\u00ad\u0300-\u036f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_AS_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}


def fold(text: str) -> str:
    """For searching: without case, width, accents, spaces, or the difference between the two kanas."""
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_AS_HIRAGANA)


def digest(text: str) -> int:
    """For finding identical strings, which may be too long to index."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)
