from django.db import models
from django.db.models import Q

from annotation.models.history import Decision


class Threshold(Decision):
    """The latest row is in force."""

    value = models.FloatField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(value__gte=0, value__lte=1), name="threshold_range")
        ]
