"""Leading shifts, as a duty that passes on when someone leaves the staff."""

from datetime import datetime

from django.db.models import QuerySet

from handbell.areas.shifts import rules, timetable
from handbell.areas.shifts.models import Shift
from handbell.core import due, words
from handbell.core.models import Person
from handbell.core.registry import Duty


def _coming(lead: Person, now: datetime) -> QuerySet[Shift]:
    return lead.shifts_led.filter(ends_at__gt=now)


def _describe(lead: Person, now: datetime) -> str:
    shifts = _coming(lead, now).exclude(state=Shift.State.CANCELLED).count()
    if shifts:
        return f"leading {words.count(shifts, 'coming shift')}"
    return "leading repeating shifts" if lead.series_led.exists() else ""


def _hand_on(lead: Person, successor: Person, now: datetime) -> None:
    for shift in _coming(lead, now).filter(state=Shift.State.POSTED):
        due.schedule(timetable.BRIEF_LEAD, shift, max(now, shift.starts_at - rules.LEAD_BRIEFED))
    _coming(lead, now).update(lead=successor)
    lead.series_led.update(lead=successor)


DUTY = Duty(_describe, _hand_on)
