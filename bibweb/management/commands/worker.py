import os
import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management.base import BaseCommand, CommandParser

from bibweb.celery import app


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Command(BaseCommand):
    help = "Start a Celery worker, which finds and tags the references of waiting documents."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--processes",
            type=int,
            default=min(usable_cores(), 4),
            help="documents read at once (default: one for each core, up to 4)",
        )
        parser.add_argument("--quiet", action="store_true", help="print only warnings and errors")

    def handle(self, *args: Any, processes: int, quiet: bool, **options: Any) -> None:
        # Processes times threads must stay within the cores.
        os.environ.setdefault("OMP_NUM_THREADS", "1")
        os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
        # As root, Celery advises an option that this command lacks. No pickle is accepted here.
        warnings.simplefilter("ignore", SecurityWarning)
        app.worker_main(
            [
                *(["--quiet"] if quiet else []),
                "worker",
                f"--concurrency={processes}",
                "--loglevel=warning",
                "--without-gossip",
                "--without-mingle",
                "--without-heartbeat",
            ]
        )
