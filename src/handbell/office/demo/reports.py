"""What the sample reports need: a value for an hour, and stand-ins for some of the history's no-shows."""

from datetime import timedelta
from decimal import Decimal

from handbell.areas.shifts.models import Attendance, Seat
from handbell.core import policy
from handbell.core.models import Person

SAMPLE_RATE = Decimal(30)
STOOD_IN_AFTER = timedelta(minutes=30)


def stage() -> None:
    policy.store(hour_value=SAMPLE_RATE)
    for missed in Seat.objects.filter(state=Seat.State.MISSED).select_related("shift").order_by("pk")[::2]:
        _stand_in(missed)


def _stand_in(missed: Seat) -> None:
    shift, at = missed.shift, missed.shift.starts_at + STOOD_IN_AFTER
    busy = Seat.objects.filter(shift__starts_at__lt=shift.ends_at, shift__ends_at__gt=shift.starts_at)
    crew = Seat.objects.filter(shift__program=shift.program_id).values("person")
    if person := Person.objects.filter(pk__in=crew).exclude(pk__in=busy.values("person")).first():
        shift.seats.create(
            role_id=missed.role_id, person=person, state=Seat.State.CONFIRMED, since=at, told_at=at
        )
        worked = Attendance(shift=shift, person=person, program_id=shift.program_id)
        worked.set_times(at, shift.ends_at)
        worked.save()
