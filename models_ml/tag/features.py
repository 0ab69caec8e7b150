"""What the networks see of each word: its subword pieces, its spelling, and the punctuation around it.

Punctuation and subwords take no positions of their own, which halves the length of a sequence.
"""

import re
import struct
import unicodedata
import zlib
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from models_ml.tag.brackets import MASKS, enclosed, marks_in
from models_ml.tag.words import JAPANESE, RUN

Ids = NDArray[np.int32]

BUCKETS = 2**15
# A word's row: two ids for the gap before it, four pieces, its shape, three for its spelling, two
# for the gap after it, and one for the brackets that it is in. The id 0 stands for nothing.
PIECES = slice(2, 6)
SPELLING = slice(7, 10)
HASHED = [0, 1, 12, 6, 7, 8, 9, 10, 11]
ROW = 13

_LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–−", "-") | dict.fromkeys("―─━", "—") | dict.fromkeys("\u200b\u00ad\ufeff", "")
)
_REPEATS = re.compile(r"(.)\1{2,}")
_SPACES = re.compile(r"\s+")
_LONGEST_CACHED = 64


def _hash(*features: str) -> list[int]:
    return [MASKS + zlib.crc32(feature.encode(errors="replace")) % (BUCKETS - MASKS) for feature in features]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def _gap_ids(gap: str) -> list[int]:
    """The last three ids of the word before the gap, then the first two of the word after it."""
    gap = _REPEATS.sub(r"\1\1", _SPACES.sub(" ", _plain(gap)))
    marks = gap.replace(" ", "")
    return [*_hash(f">{gap[:4]}", f">>{marks[:1]}"), 0, *_hash(f"<{gap[-4:]}", f"<<{marks[-1:]}")]


def _number(digits: str) -> tuple[str, list[int]]:
    """A stand-in and features. Only the size of a number says anything about its field."""
    size = min(len(digits), 9)
    if size == 4 and "1500" <= digits < "2050":
        return "2000", _hash("#year", f"#{digits[:2]}xx", f"#{digits[:3]}x", "#4")
    value = digits if size <= 2 else f"{digits[0]}/{size}"
    return "1234"[:size], _hash(f"#{size}{digits[0] == '0'}", f"#={value}", f"#{size}", "#")


def spoken(word: str) -> str:
    """The form in which a word of letters goes to the subword tokeniser."""
    word = _plain(word)[:40]
    return "▁" + (word.capitalize() if len(word) > 4 and word.isupper() else word)


def _letters(word: str) -> list[int]:
    shape = _REPEATS.sub(r"\1\1", "".join("X" if c.isupper() else "x" if c.islower() else "o" for c in word))
    low = word.lower()
    return _hash(f"{shape[:5]}{min(len(word), 6)}", f"={low}", f"^{low[:3]}", f"${low[-3:]}")


def _script(character: str) -> str:
    if character in "〇一二三四五六七八九十百千元":
        return "numeral"
    return "hiragana" if "ぁ" <= character < "ァ" else "katakana" if "ァ" <= character <= "ヿ" else "kanji"


class Vocabulary:
    """The pruned subword vocabulary of the pretrained encoder, with its frozen 8-bit embeddings."""

    def __init__(self, folder: Path) -> None:
        self._model = Tokenizer.from_file(str(folder / "pieces.json")).model
        self._table = np.load(folder / "pieces.npy")
        self._cached_run = lru_cache(2**16)(self._run)
        self._cached_gap = lru_cache(2**12)(self._gap)

    def encode(self, text: str) -> Ids:
        """One row of ids for each word of `split_words(text)`."""
        parts = RUN.split(text)
        parts[0], parts[-1] = f"\x02{parts[0].lstrip()}", f"{parts[-1].rstrip()}\x03"
        # Caching long junk would let the caches grow with the input.
        short = max(map(len, parts)) <= _LONGEST_CACHED
        rows = [b""] * len(parts)
        rows[::2], marks = zip(*map(self._cached_gap if short else self._gap, parts[::2]), strict=True)
        rows[1::2] = map(self._cached_run if short else self._run, parts[1::2])
        ids = np.frombuffer(bytearray().join(rows), dtype="<i4")[3:-2].reshape(-1, ROW)
        sizes = list(accumulate(map(len, rows)))[::2]
        gaps = ((size // (4 * ROW), own) for size, own in zip(sizes, marks, strict=True) if own)
        for first, end, bit in enclosed(gaps):
            ids[first:end, -1] |= bit
        return ids

    def inputs(self, rows: Ids) -> dict[str, NDArray[np.generic]]:
        """The networks' inputs for a batch of equally long references."""
        pieces = rows[..., PIECES]
        vectors = self._table[pieces].sum(axis=-2, dtype=np.int16).astype(np.float32)
        return {"vectors": vectors, "features": rows[..., HASHED].astype(np.int64)}

    def _pieces(self, text: str) -> list[int]:
        return [token.id for token in self._model.tokenize(text)]

    def _gap(self, gap: str) -> tuple[bytes, str]:
        return struct.pack("<5i", *_gap_ids(gap)), marks_in(gap)

    def _run(self, run: str) -> bytes:
        if JAPANESE.match(run):
            ids = self._japanese(run)
        else:
            word = _plain(run)
            word, features = _number(word) if run.isdecimal() else (word, _letters(word))
            ids = (self._pieces(spoken(word)) + [0] * 4)[:4] + features
        return struct.pack(f"<{len(ids)}i", *ids)

    def _japanese(self, run: str) -> list[int]:
        """Each character gets its own piece and the longer piece that it is part of."""
        run = "".join(plain if len(plain := _plain(c)) == 1 else c for c in run)
        covering = [
            (token.id, f"{at == 0}{at == len(token.value) - 1}")
            for token in self._model.tokenize(run)
            for at in range(len(token.value))
        ]
        ids, padded, no_gap = [], f" {run} ", _gap_ids("")
        for at, (character, (piece, place)) in enumerate(zip(run, covering, strict=True)):
            ids += [self._model.token_to_id(character) or 0, piece, 0, 0]
            pairs = f"^{padded[at : at + 2]}", f"${padded[at + 1 : at + 3]}"
            ids += _hash(_script(character) + place, f"={character}", *pairs) + no_gap
        return ids[: -len(no_gap)]
