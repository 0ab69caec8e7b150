import hashlib
import secrets

from annotation.models import Token, User


def digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def issue_token(user: User, name: str) -> str:
    """Returns the key, which cannot be seen again."""
    key = secrets.token_urlsafe(32)
    Token.objects.create(user=user, name=name, digest=digest(key))
    return key
