"""Finding a PDF's references."""

from functools import partial
from pathlib import Path

from models_ml.documents import Notice, Segmentation
from models_ml.locate import model_path
from models_ml.pdf.isolation import isolated


def segment_pdf(pdf: Path) -> Segmentation:
    """Read the file in another process, under a time and memory limit. Raises UnreadableError."""
    return isolated(segment_here, pdf.absolute(), model_path("segmenter").absolute())


def segment_here(pdf: Path, models: Path) -> Segmentation:
    """The same in this process, with no limits. Callers of `segment_pdf` never pay for these imports."""
    from models_ml.paper.record import paper_record
    from models_ml.pdf.marks import add_marks
    from models_ml.pdf.reader import read_pdf
    from models_ml.segment import notices
    from models_ml.segment.entries import build_entries
    from models_ml.segment.hyphens import Hyphens
    from models_ml.segment.labelling import label_lines
    from models_ml.segment.shortlist import shortlist

    printed = read_pdf(pdf)
    lines = shortlist(printed.lines)
    labelling = label_lines(lines, models, partial(add_marks, pdf))
    hyphens = Hyphens(line.text for line in printed.lines)
    entries = build_entries(lines, labelling, hyphens)
    numbers = [entry.number for entry in entries if entry.number is not None]
    listed = {lines[index] for index in labelling.starts}
    body = [line for line in printed.lines if line not in listed]
    warnings = (
        *notices.page_notices(printed),
        *([] if entries else [Notice("no_list", "")]),
        *notices.numbering_notices(numbers),
        *notices.citation_notices(body, numbers),
        *notices.left_out_notices(lines, labelling),
    )
    paper, confidence = paper_record(body, printed, hyphens)
    return Segmentation(
        tuple(entry.reference for entry in entries), warnings, paper, confidence, printed.pages
    )
