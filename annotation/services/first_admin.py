"""The link that creates the first admin. It stops working as soon as there is one."""

from django.utils.crypto import constant_time_compare, salted_hmac

from annotation.models import User


def admin_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def setup_token() -> str:
    return salted_hmac("bibweb.first-admin", "", algorithm="sha256").hexdigest()[:32]


def may_set_up(token: str) -> bool:
    return constant_time_compare(token, setup_token()) and not admin_exists()
