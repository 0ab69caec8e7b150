from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A librarian, or an admin if `is_superuser`, so that `createsuperuser` makes one too."""


class Token(models.Model):
    """A key to the API. Only its digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
