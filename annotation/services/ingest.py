"""Taking files in. Each one is added, known already, or refused, whatever happens to the others."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import IO

from django.core.files import File
from django.db import IntegrityError, transaction
from django.utils.text import Truncator

from annotation import limits
from annotation.models import Batch, Document
from annotation.models.folding import fold
from annotation.services import archives, jobs
from annotation.services.stages import SEGMENT
from annotation.services.storable import storable
from annotation.wording.refusals import too_large

CONTROLS = re.compile("[\0-\x1f\x7f-\x9f]")


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    document: Document | None = None
    is_new: bool = False
    refusal: str = ""
    is_ignored: bool = False  # something in a ZIP that is no PDF

    @property
    def kind(self) -> str:
        if self.document:
            return "added" if self.is_new else "duplicate"
        return "ignored" if self.is_ignored else "refused"


def add_file(batch: Batch, name: str, content: IO[bytes]) -> Iterator[Outcome]:
    """A ZIP gives an outcome for each file in it. Whatever is neither .zip nor .txt is tried as a PDF."""
    is_pdf = content.read(5) == b"%PDF-"
    if not is_pdf and name.lower().endswith(".txt"):
        yield add_document(batch, name, content, Document.Kind.TEXT)
    elif is_pdf or not name.lower().endswith(".zip"):
        yield add_document(batch, name, content, Document.Kind.PDF)
    else:
        yield from _add_archive(batch, name, content)


def add_text(batch: Batch, name: str, text: str) -> Outcome:
    """Pasted text, named by its first words if need be. Browsers send CRLF, which must not make it new."""
    text = storable(text).replace("\r\n", "\n").strip() + "\n"
    name = name or Truncator(text[:200].partition("\n")[0]).chars(60)
    return add_document(batch, name, BytesIO(text.encode()), Document.Kind.TEXT)


def _add_archive(batch: Batch, name: str, content: IO[bytes]) -> Iterator[Outcome]:
    try:
        for member in archives.members(content):
            if member.content:
                yield add_document(batch, member.name, member.content, Document.Kind.PDF)
            else:
                yield Outcome(_tidy(member.name), refusal=member.refusal, is_ignored=member.is_ignored)
    except archives.ArchiveError as error:
        yield Outcome(_tidy(name), refusal=str(error))


def add_document(batch: Batch, name: str, content: IO[bytes], kind: str, is_sample: bool = False) -> Outcome:
    name = _tidy(name)
    limit = limits.TEXT_BYTES if kind == Document.Kind.TEXT else limits.FILE_BYTES
    if content.seek(0, 2) > limit:
        return Outcome(name, refusal=too_large(limit))
    sha256 = _checksum(content)
    if known := Document.objects.filter(sha256=sha256).first():
        return Outcome(name, known)
    document = Document(batch=batch, name=name, kind=kind, sha256=sha256, is_sample=is_sample)
    document.folded = fold(name)
    # The file first, so that no row ever lacks its file. No part of the path comes from the user.
    suffix = "txt" if kind == Document.Kind.TEXT else "pdf"
    document.file.save(f"documents/{sha256[:2]}/{sha256}.{suffix}", File(content), save=False)
    try:
        with transaction.atomic():
            document.save()
    except IntegrityError:  # somebody else added it just now
        known = Document.objects.get(sha256=sha256)
        if known.file.name != document.file.name:
            document.file.delete(save=False)
        return Outcome(name, known)
    jobs.enqueue(SEGMENT, document.pk)
    return Outcome(name, document, is_new=True)


def _checksum(content: IO[bytes]) -> str:
    content.seek(0)
    digest = hashlib.sha256()
    while chunk := content.read(1 << 20):
        digest.update(chunk)
    return digest.hexdigest()


def _tidy(name: str) -> str:
    return CONTROLS.sub(" ", storable(name)).strip()[-255:] or "?"
