"""The usual week, and what it comes to on real days once closed days are taken out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Self

from handbell.areas.desk.models import Opening
from handbell.areas.desk.rules.hours import Stretch
from handbell.core import clock, trail
from handbell.core.access import Actor, Right, action
from handbell.core.models import Closure

DAY = timedelta(days=1)
LOOK_AHEAD = 400  # Days. No closure is longer than a year.

Week = Mapping[int, Sequence[Stretch]]


def usual_week() -> Week:
    """By weekday, without the days on which the doors stay shut."""
    week: dict[int, list[Stretch]] = {}
    for opening in Opening.objects.all():
        week.setdefault(opening.weekday, []).append((opening.opens, opening.closes))
    return week


@action(Right.DESK)
def set_week(*, week: Week, by: Actor, now: datetime) -> None:
    Opening.objects.all().delete()
    Opening.objects.bulk_create(
        Opening(weekday=weekday, opens=opens, closes=closes)
        for weekday, day in week.items()
        for opens, closes in day
    )
    trail.record("The opening hours were changed.", by=by, at=now)


@dataclass(frozen=True)
class Timetable:
    week: Week
    closures: Sequence[Closure]

    @classmethod
    def as_of(cls, now: datetime) -> Self:
        return cls(usual_week(), list(Closure.objects.filter(last_day__gte=clock.day_of(now) - DAY)))

    def closure_on(self, day: date) -> Closure | None:
        return next((each for each in self.closures if each.first_day <= day <= each.last_day), None)

    def on(self, day: date) -> Sequence[Stretch]:
        return [] if self.closure_on(day) else self.week.get(day.weekday(), [])

    def open_until(self, now: datetime) -> datetime | None:
        """When the doors next shut, if they are open. For doors that never do, that is far off."""
        until = now
        for opens, closes in self._from(clock.day_of(now) - DAY):
            if opens > until:
                break
            until = max(until, closes)
        return until if until > now else None

    def next_opening(self, after: datetime) -> datetime | None:
        return next((opens for opens, _ in self._from(clock.day_of(after)) if opens >= after), None)

    def _from(self, first_day: date) -> Iterator[tuple[datetime, datetime]]:
        for day in (first_day + ahead * DAY for ahead in range(LOOK_AHEAD)):
            for opens, closes in self.on(day):
                yield clock.at(day, opens), clock.at(day + DAY * (closes <= opens), closes)
