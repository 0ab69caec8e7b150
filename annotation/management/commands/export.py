import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.management.base import BaseCommand, CommandError, CommandParser

from annotation.models import Document
from annotation.services.export import TRAINING, WHAT, NotClearedError, export
from annotation.wording.exports import left_out
from models_ml.formats import FORMATS
from models_ml.records import Csl


class Command(BaseCommand):
    help = "Write the library's records, or its corrections as training data."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", required=True, choices=[*FORMATS, *TRAINING])
        parser.add_argument(
            "--what",
            choices=list(WHAT),
            default="references",
            help="the cited works (the default), or the papers themselves",
        )
        parser.add_argument("--document", type=int, metavar="ID", help="only this document")
        parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="instead of standard output")

    def handle(
        self, *args: Any, what: str, document: int | None, output: Path | None, **options: Any
    ) -> None:
        skipped = 0

        def on_error(item: Csl, why: str) -> None:
            nonlocal skipped
            skipped += 1
            self.stderr.write(f"Skipped {item['id']}: {why}")

        try:
            chosen = None if document is None else Document.objects.get(pk=document)
            result = export(chosen, what, options["format"], on_error)
        except Document.DoesNotExist:
            raise CommandError(f"There is no document {document}.") from None
        except NotClearedError as error:
            raise CommandError(str(error)) from None
        encoded = (chunk.encode() for chunk in result.chunks)
        if output and str(output) != "-":
            _write(output, encoded)
        else:
            sys.stdout.buffer.writelines(encoded)
            sys.stdout.buffer.flush()
        notes = [f"Exported {result.tally.ready - skipped}.", *left_out(result.tally, what)]
        if not chosen and Document.objects.filter(is_sample=True).exists():
            notes.append("The samples are left out.")
        self.stderr.write(" ".join(notes), str)


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    """A failure half-way leaves the earlier file as it was. A pipe or device is written directly."""
    is_special = path.exists() and not path.is_file()
    final = path if is_special else path.resolve()
    draft = final if is_special else final.with_name(f".bibweb-{uuid4()}")
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
        if not is_special:
            if final.exists():
                draft.chmod(final.stat().st_mode)
            draft.replace(final)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        if not is_special:
            draft.unlink(missing_ok=True)
