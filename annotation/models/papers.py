"""A document's own record, and a person's word that its warnings were checked."""

from django.db import models

from annotation.models.documents import Document
from annotation.models.history import AppendOnly, Decision


class PaperPrediction(AppendOnly):
    document = models.ForeignKey(Document, models.CASCADE, related_name="paper_predictions")
    csl = models.JSONField()
    confidence = models.FloatField()


class PaperCorrection(Decision):
    document = models.ForeignKey(Document, models.CASCADE, related_name="paper_corrections")
    revision = models.PositiveIntegerField()
    prediction = models.ForeignKey(PaperPrediction, models.RESTRICT, null=True, related_name="+")
    csl = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "revision"], name="one_paper_revision")]


class Clearance(Decision):
    document = models.ForeignKey(Document, models.CASCADE, related_name="clearances")
    warnings = models.JSONField()
