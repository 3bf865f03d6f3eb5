"""Shifts as calendar files."""

from collections.abc import Iterable
from datetime import datetime

from handbell.areas.shifts.models import Shift
from handbell.core import calendars


def as_ics(shifts: Iterable[Shift], *, now: datetime, name: str = "") -> str:
    return calendars.as_ics(map(_appointment, shifts), now=now, name=name)


def _appointment(shift: Shift) -> calendars.Appointment:
    return calendars.Appointment(
        id=str(shift.calendar_id),
        sequence=shift.sequence,
        title=str(shift.program),
        starts_at=shift.starts_at,
        ends_at=shift.ends_at,
        place=str(shift.place),
        notes=shift.notes,
        cancelled=shift.state == Shift.State.CANCELLED,
    )
