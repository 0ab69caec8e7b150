"""What librarians do, and who is on which reference."""

import uuid

from django.conf import settings
from django.db import models

from annotation.models.history import Decision
from annotation.models.references import Reference


class Action(Decision):
    """One decision, which is undone as a whole: its corrections, their copies, and any change to the list."""

    class Kind(models.TextChoices):
        ACCEPT = "accept"
        CORRECT = "correct"
        TOGETHER = "together"
        RETYPE = "retype"
        SPLIT = "split"
        MERGE = "merge"
        DISCARD = "discard"
        ADD = "add"
        UNDO = "undo"

    kind = models.CharField(max_length=10, choices=Kind)
    token = models.UUIDField(default=uuid.uuid4, unique=True)  # from the browser: sent twice, it counts once
    reference = models.ForeignKey(Reference, models.CASCADE, related_name="actions")  # the one on screen
    seconds = models.FloatField(null=True)  # for which it was on screen
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    # A mend of the list. With their text and boxes, these two are the segmenter's training data.
    retired = models.ManyToManyField(Reference, related_name="retired_by")
    made = models.ManyToManyField(Reference, related_name="made_by")

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undone_by")


class Note(Decision):
    reference = models.ForeignKey(Reference, models.CASCADE, related_name="notes")
    text = models.TextField()


class Lease(models.Model):
    """Keeps librarians on different references. It only advises: the revision refuses a stale save."""

    reference = models.OneToOneField(Reference, models.CASCADE, primary_key=True, related_name="lease")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    until = models.DateTimeField()
    is_open = models.BooleanField()  # on screen, not just loaded ahead

    def __str__(self) -> str:
        return f"reference {self.pk} until {self.until}"
