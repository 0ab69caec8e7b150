"""Why a document failed, and what its warnings mean. docs/extraction.md lists the kinds."""

from django.utils.translation import gettext_lazy as _

from annotation.models import Document

STATUSES = {"waiting": _("Waiting"), "reading": _("Reading"), "done": _("Done"), "failed": _("Failed")}
FAILURES = {
    "empty": _("The file is empty, or has no pages."),
    "missing": _("The stored file is missing from the server."),
    "not_pdf": _("The file is not a PDF."),
    "truncated": _("The PDF is truncated: its end is missing. Download it again."),
    "damaged": _("The PDF is damaged and cannot be repaired."),
    "encrypted": _("The PDF is encrypted. Save a copy that needs no password, and add that."),
    "too_large": _("The file is over the limit: 500 MB for a PDF, or 5 million characters for text."),
    "too_many_pages": _("The PDF has more pages than the limit of 3,000. Split it."),
    "timeout": _("Reading the PDF ran past the time limit."),
    "out_of_memory": _("Reading the PDF needed more memory than the limit allows."),
    "crashed": _("The file crashed the PDF library."),
    "not_utf8": _("The text is not in UTF-8. Save it as UTF-8, or paste it instead."),
    "interrupted": _("Reading was cut short several times. The worker may have run out of memory."),
    "internal": _("bibweb met an error of its own: %(message)s"),
}
WARNINGS = {
    "no_list": _("No reference list was found."),
    "numbering_gap": _("The list's numbering skips %(detail)s."),
    "cited_not_listed": _("The text cites numbers that the list lacks: %(detail)s."),
    "lines_left_out": _("Lines that may be references were left out, on page %(detail)s."),
    "page_without_text": _("There is no usable text on page %(detail)s."),
    "ocr_unavailable": _(
        "Some pages are scans, and the OCR language data is missing. On the server, run "
        "“sudo apt-get install %(detail)s”, then choose “Read it again”."
    ),
}
OTHER_WARNING = _("The list may be incomplete (%(kind)s).")


def failure(document: Document) -> str:
    known = FAILURES.get(document.error_kind)
    return known % {"message": document.error_message} if known else document.error_message


def warnings(document: Document) -> list[str]:
    return [
        WARNINGS.get(kind, OTHER_WARNING) % {"detail": detail, "kind": f"{kind} {detail}".strip()}
        for kind, detail in document.warnings
    ]
