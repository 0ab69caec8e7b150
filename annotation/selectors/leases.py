from django.db.models import QuerySet
from django.utils import timezone

from annotation.models import Lease, User


def held_by_others(user: User | None, *, only_open: bool = False) -> QuerySet[Lease]:
    """A lease's primary key is its reference's, so this can stand in `pk__in`."""
    leases = Lease.objects.filter(until__gt=timezone.now()).exclude(user=user)
    return leases.filter(is_open=True) if only_open else leases
