"""The PDFs in a ZIP. Names in it are only ever shown, never used as paths."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from django.utils.translation import gettext as _

from annotation import limits
from annotation.wording.refusals import too_large

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
ENCRYPTED = 0x1
ENTRY_BYTES = 2000  # far more than a file and its folders take in the directory
# Python unpacks only these two in bounded memory.
METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}


class ArchiveError(Exception):
    """The whole ZIP is refused. The message is for people."""


class Member(NamedTuple):
    name: str
    content: IO[bytes] | None = None  # open until the next member is asked for
    refusal: str = ""
    is_ignored: bool = False


def members(content: IO[bytes]) -> Iterator[Member]:
    if content.seek(0, 2) > limits.FILE_BYTES:
        raise ArchiveError(too_large(limits.FILE_BYTES))
    try:
        _check_directory(content)
        archive = zipfile.ZipFile(content)
    except (*DAMAGE, OSError):
        raise ArchiveError(_("This is not a ZIP, or it is damaged or cut short.")) from None
    entries = [entry for entry in archive.infolist() if not _is_clutter(entry)]
    _check_limits(entries)
    for entry in entries:
        name = _path(entry).name
        if not _is_pdf(entry):
            yield Member(name, refusal=_("Left out: only the PDFs in a ZIP are read."), is_ignored=True)
        elif refusal := _refusal(entry):
            yield Member(name, refusal=refusal)
        else:
            with tempfile.TemporaryFile() as copy:
                try:
                    with archive.open(entry) as packed:
                        shutil.copyfileobj(packed, copy)
                except DAMAGE:
                    yield Member(name, refusal=_("This file is damaged inside its ZIP."))
                else:
                    yield Member(name, copy)


def _path(entry: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(entry.filename.replace("\\", "/"))


def _is_pdf(entry: zipfile.ZipInfo) -> bool:
    return entry.filename.lower().endswith(".pdf")


def _is_clutter(entry: zipfile.ZipInfo) -> bool:
    name = _path(entry).name
    return entry.filename.endswith(("/", "\\")) or name.startswith("._") or name in {".DS_Store", "Thumbs.db"}


def _too_many() -> ArchiveError:
    message = _("This ZIP holds more than %(count)s files. Split it.")
    return ArchiveError(message % {"count": f"{limits.ZIP_MEMBERS:,}"})


def _check_directory(content: IO[bytes]) -> None:
    """zipfile has no public way to size a ZIP's directory before it loads it, millions of entries and all."""
    end = zipfile._EndRecData(content)  # type: ignore[attr-defined]
    if end and end[zipfile._ECD_SIZE] > limits.ZIP_MEMBERS * ENTRY_BYTES:  # type: ignore[attr-defined]
        raise _too_many()


def _check_limits(entries: list[zipfile.ZipInfo]) -> None:
    """The declared sizes can be trusted: zipfile never unpacks more than a member declares."""
    if len(entries) > limits.ZIP_MEMBERS:
        raise _too_many()
    if sum(entry.file_size for entry in entries) > limits.ZIP_UNPACKED_BYTES:
        message = _("This ZIP unpacks to more than %(size)s GB. Split it.")
        raise ArchiveError(message % {"size": limits.ZIP_UNPACKED_BYTES // 10**9})
    if not any(_is_pdf(entry) for entry in entries):
        raise ArchiveError(_("This ZIP holds no PDF."))


def _refusal(entry: zipfile.ZipInfo) -> str:
    if entry.flag_bits & ENCRYPTED:
        return _("The ZIP protects this file with a password. Unpack it first.")
    if entry.compress_type not in METHODS:
        return _("The ZIP uses an unusual kind of compression for this file. Unpack it first.")
    return too_large(limits.FILE_BYTES) if entry.file_size > limits.FILE_BYTES else ""
