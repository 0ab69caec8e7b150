"""Bases for the rows that are added and never changed."""

from typing import Any

from django.conf import settings
from django.db import models


class AppendOnly(models.Model):
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"A {type(self).__name__} is never changed. Add a new one.")
        super().save(*args, **kwargs)


class Decision(AppendOnly):
    """What a person decided. It keeps their name, and outlives their account."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    username = models.CharField(max_length=150)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.user:
            self.username = self.user.username
        super().save(*args, **kwargs)
