from django.utils.translation import gettext as _


def too_large(limit: int) -> str:
    return _("This is larger than the limit of %(size)s MB.") % {"size": limit // 10**6}
