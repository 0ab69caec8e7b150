"""Opening a PDF, or saying why it cannot be opened."""

from pathlib import Path

import pymupdf

from models_ml.documents import UnreadableError
from models_ml.pdf.limits import MAX_BYTES, MAX_PAGES

# Readers accept some junk before the header and after the end marker.
_SLACK = 4096
_PADDING = 1 << 20  # Some stores fill a file up to a whole block.


def open_pdf(path: Path) -> pymupdf.Document:
    head, tail = _ends(path)
    if b"%PDF-" not in head:
        raise UnreadableError("not_pdf", "The file is not a PDF.")
    fault = UnreadableError("damaged", "The PDF is damaged and cannot be repaired.")
    if b"%%EOF" not in tail:
        fault = UnreadableError("truncated", "The PDF is truncated: its end is missing. Download it again.")
    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.reset_mupdf_warnings()
    pymupdf.TOOLS.unset_quad_corrections(True)  # They nearly double the cost of reading a page's text.
    try:
        document = pymupdf.open(path, filetype="pdf")
        if document.needs_pass:
            raise UnreadableError("encrypted", "The PDF is encrypted and needs a password.")
        pages = document.page_count
    except (RuntimeError, pymupdf.mupdf.FzErrorBase) as error:
        if "encryption" in str(error.__cause__ or error):
            raise UnreadableError("encrypted", "The PDF is encrypted for particular readers.") from None
        raise fault from None
    # MuPDF rebuilds what is left of a cut file, which would lose the last pages in silence.
    if document.is_repaired and (fault.kind == "truncated" or not pages):
        raise fault
    if not pages:
        raise UnreadableError("empty", "The PDF has no pages.")
    if pages > MAX_PAGES:
        raise UnreadableError("too_many_pages", f"The PDF has {pages:,} pages; the limit is {MAX_PAGES:,}.")
    return document


def _ends(path: Path) -> tuple[bytes, bytes]:
    try:
        size = path.stat().st_size
        if not size:
            raise UnreadableError("empty", "The file is empty.")
        if size > MAX_BYTES:
            raise UnreadableError("too_large", f"The file is larger than the limit of {MAX_BYTES >> 20} MB.")
        with path.open("rb") as file:
            head = file.read(_SLACK)
            file.seek(max(0, size - _PADDING))
            return head, file.read().rstrip(b"\0 \r\n")[-_SLACK:]
    except OSError as error:
        raise UnreadableError("missing", f"The file cannot be opened: {error.strerror}.") from None
