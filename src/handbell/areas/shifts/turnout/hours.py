"""Adding hours up: for the Hours page, and for one person's letter."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, QuerySet, Sum

from handbell.areas.shifts import figures
from handbell.areas.shifts.models import Attendance
from handbell.core.figures import Period
from handbell.core.models import Person


def worked_in(period: Period, now: datetime) -> QuerySet[Attendance]:
    return figures.hours(now).behind(period)


@dataclass(frozen=True)
class Total:
    """A group's minutes count once for each of its members."""

    id: int
    times: int
    minutes: int


def totals(worked: QuerySet[Attendance], by: str) -> list[Total]:
    """For each "person" or "program", the most hours first."""
    rows = worked.values_list(by).annotate(times=Count("*"), all=Sum(figures.MINUTES))
    return sorted((Total(*row) for row in rows), key=lambda total: (-total.minutes, total.id))


@dataclass(frozen=True)
class Statement:
    """What a letter can say of one person's own time."""

    verified: list[Attendance]
    unverified_minutes: int

    @property
    def minutes(self) -> int:
        return sum(each.minutes for each in self.verified)


def statement(person: Person, period: Period, now: datetime) -> Statement:
    worked = worked_in(period, now).filter(person=person, minutes__gt=0)
    seen = [each for each in worked.order_by("started_at") if each.source != Attendance.Source.SCHEDULE]
    unseen = worked.filter(source=Attendance.Source.SCHEDULE).aggregate(all=Sum("minutes", default=0))
    return Statement(seen, unseen["all"])
