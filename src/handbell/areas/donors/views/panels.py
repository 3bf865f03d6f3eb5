"""The donors' share of pages that the office draws."""

from datetime import datetime

from django.db.models import Count, Q

from handbell.areas.donors import queries
from handbell.areas.donors.models import DonorLetter
from handbell.core import clock
from handbell.core.models import Person
from handbell.core.registry import Panel

State = DonorLetter.State


def today(now: datetime) -> Panel:
    """Thank-yous and printing are never urgent, so they wait here and ring nobody."""
    counts = DonorLetter.objects.filter(state__in=[State.WAITING, State.TO_PRINT]).aggregate(
        thanks=Count("pk", filter=Q(state=State.WAITING, kind=DonorLetter.Kind.THANKS)),
        to_print=Count("pk", filter=Q(state=State.TO_PRINT)),
    )
    return Panel("donors/today.html", counts)


def person(person: Person, now: datetime) -> Panel:
    giving = queries.giving_of(person)
    return Panel("donors/person.html", {"giving": giving, "reason": giving.reason(clock.day_of(now))})
