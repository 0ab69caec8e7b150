"""Prune the pretrained vocabulary to the pieces that references need."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer
from tokenizers.models import Unigram
from transformers import AutoModel, AutoTokenizer

from models_ml.tag.features import spoken
from models_ml.tag.words import CJK, JAPANESE, RUN
from models_ml.training.tagger.networks import PRETRAINED

SIZE = 56_000
_LATIN = re.compile(r"▁?(?:[A-Za-zÀ-ɏ]*|[Α-ω]|1234|123|12|1|2000)")
_JAPANESE = re.compile(f"[{CJK}]+")


def _in_japanese_use(piece: str) -> bool:
    # Shift JIS leaves out the longer pieces that only Chinese has.
    return bool(_JAPANESE.fullmatch(piece)) and (
        len(piece) == 1 or b"?" not in piece.encode("cp932", "replace")
    )


def write_vocabulary(texts: Iterable[str], folder: Path) -> None:
    """Keep Japanese, then what the texts use, then the commonest other Latin-script pieces."""
    full = AutoTokenizer.from_pretrained(PRETRAINED).backend_tokenizer
    scored = json.loads(full.to_str())["model"]["vocab"]
    words = {spoken(run) for text in texts for run in RUN.findall(text) if not JAPANESE.match(run)}
    used = Counter(token.id for word in words for token in full.model.tokenize(word))
    wanted = [
        at for at, (piece, _) in enumerate(scored) if _in_japanese_use(piece) or _LATIN.fullmatch(piece)
    ]
    wanted.sort(
        key=lambda at: (len(scored[at][0]) > 1 and not _in_japanese_use(scored[at][0]), -used[at], at)
    )
    kept = sorted(wanted[: SIZE - 1])

    pieces = [("<unk>", 0.0), *((scored[at][0], round(scored[at][1], 2)) for at in kept)]
    Tokenizer(Unigram(pieces, unk_id=0)).save(str(folder / "pieces.json"), pretty=False)
    table = AutoModel.from_pretrained(PRETRAINED).get_input_embeddings().weight.detach().numpy()[kept]
    # The networks normalise their input, so the scale need not be kept.
    table = np.clip(np.round(table * (127 / np.quantile(np.abs(table), 0.9999))), -127, 127)
    np.save(folder / "pieces.npy", np.vstack([np.zeros_like(table[:1]), table]).astype(np.int8))
