"""Sample volunteers answer and turn up by themselves while the practice clock is being moved."""

import random
from contextlib import suppress
from datetime import datetime, timedelta

from handbell.areas.shifts import queries, timetable
from handbell.areas.shifts.actions import attendance
from handbell.areas.shifts.models import Shift
from handbell.areas.shifts.repeating import chasing
from handbell.core import asks, clock
from handbell.core.access import Actor
from handbell.core.errors import Refused
from handbell.core.models import Ask, ContactPoint
from handbell.office.demo import partners
from handbell.office.demo.history import NO_SHOWS, keenness
from handbell.office.demo.roster import DOMAIN

DESK = Actor.program("The sample check-in desk")


def act(now: datetime) -> None:
    if clock.after_quiet_hours(now) == now:
        _answer(now)
        _turn_up(now)
        partners.act(now)


def _answer(now: datetime) -> None:
    sample = ContactPoint.objects.filter(address__endswith=f"@{DOMAIN}").values("person")
    waiting = Ask.objects.filter(
        kind__in=[*timetable.SEAT_ASKS, chasing.KIND], state=Ask.State.OPEN, person__in=sample
    )
    for ask in waiting.filter(asked_at__gt=now - timedelta(days=2)).select_related("person"):
        dice = random.Random(ask.pk)
        yes, bothers = dice.random() < keenness(ask.person_id), dice.random() < 0.6
        yes = yes or ask.kind == chasing.KIND
        # They leave half an hour at least, in which whoever is practising can answer for them.
        if (yes or bothers) and now - ask.asked_at > timedelta(hours=0.5 + dice.expovariate(1 / 3)):
            with suppress(Refused):
                asks.answer(ask=ask, yes=yes, by=Actor.of(ask.person), now=now)


def _turn_up(now: datetime) -> None:
    starting = queries.overlapping(now, now + timedelta(minutes=1))
    for shift in starting.filter(state=Shift.State.POSTED, program__uses_check_in=True):
        for seat in attendance.unaccounted(shift):
            if seat.person.email.endswith(f"@{DOMAIN}") and random.Random(seat.pk).random() > 2 * NO_SHOWS:
                attendance.check_in(shift=shift, person=seat.person, by=DESK, now=now)
