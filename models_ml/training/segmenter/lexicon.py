"""Learning which words and hyphenated pairs exist, for mending words that a line break cut."""

import re
from array import array
from collections.abc import Iterable
from pathlib import Path

from models_ml.jsonl import read_jsonl
from models_ml.segment.hyphens import count_words, fingerprint

_CUT = re.compile(r"\w+- \w+")  # Strings that came from PDFs still have these.


def write_lexicon(data: Path, references: Iterable[str], path: Path) -> None:
    records = (
        record
        for file in sorted((data / "references/records").glob("*.jsonl*"))
        for record in read_jsonl(file)
    )
    titles = (str(record.get(name, "")) for record in records for name in ("title", "container-title"))
    counts = count_words(_CUT.sub(" ", "\n".join([*references, *titles])))
    known = {
        word
        for word, count in counts.items()
        if count > 1 and word.count("-") < 2 and ("-" not in word or count > counts[word.replace("-", "")])
    }
    path.write_bytes(array("I", sorted(map(fingerprint, known))).tobytes())
