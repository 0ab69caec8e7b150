"""Mends words that a line break left as `long- term` or `per- formance`."""

import re

_BREAK = re.compile(r"(?<![^\W_])([^\W_]{1,40}|[)\]+])- (?=([^\W_]{1,40}))")
# "Pre- and post-war" is no break.
_SUSPENDING = frozenset(
    "and or to versus vs but nor und oder bis bzw sowie als wie zum zur u et ou y e o en of och og ja".split()
)


def mend_hyphens(text: str) -> str:
    return _BREAK.sub(_mend, text) if "- " in text else text


def _mend(match: re.Match[str]) -> str:
    left, right = match[1], match[2]
    if right in _SUSPENDING:
        return match[0]
    return f"{left}-"
