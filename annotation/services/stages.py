"""The two steps that a document goes through. Each has a Celery task and a queue of its name."""

from typing import NamedTuple

from annotation.models import Document

State = Document.State


class Stage(NamedTuple):
    name: str
    waiting: str
    running: str
    finished: str


SEGMENT = Stage("segment", State.WAITING, State.SEGMENTING, State.SEGMENTED)
TAG = Stage("tag", State.SEGMENTED, State.TAGGING, State.DONE)
STAGES = {stage.name: stage for stage in (SEGMENT, TAG)}
