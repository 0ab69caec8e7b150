"""People's names as text that a person can edit: one to a line, with a comma after the family name."""

import re
from collections.abc import Iterable
from typing import Any

from annotation.wording.records import name_text

Name = dict[str, Any]
COMMAS = ",，、"


def names_text(names: Iterable[Name]) -> str:
    return "\n".join(map(name_text, names))


def read_names(text: str, known: Iterable[Name]) -> list[Name]:
    """A line that was left as it was shown keeps its name exactly, particles and all."""
    shown = {name_text(name): name for name in known}
    lines = (line.strip() for line in text.splitlines())
    return [shown.get(line) or _name(line) for line in lines if re.search(rf"[^\s{COMMAS}]", line)]


def _name(line: str) -> Name:
    parts = [part.strip() for part in re.split(f"[{COMMAS}]", line, maxsplit=2)]
    if len(parts) == 1:
        return {"literal": line}
    return {key: part for key, part in zip(("family", "given", "suffix"), parts, strict=False) if part}
