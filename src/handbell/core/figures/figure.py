"""A figure is some records, and a measure of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from decimal import Decimal
from enum import Enum
from functools import cached_property
from typing import Any

from django.db.models import Case, DateTimeField, Expression, F, Model, QuerySet, Value, When

from handbell.core import clock
from handbell.core.access import Right
from handbell.core.figures.measures import Measure, Total
from handbell.core.figures.periods import DAY, Period
from handbell.core.figures.survey import Survey
from handbell.core.figures.units import NUMBER, Unit


class Better(Enum):
    MORE = 1
    LESS = -1


@dataclass(frozen=True)
class Breakdown:
    """A figure for each value of one field."""

    label: str  # As in "Program".
    field: str
    names: type[Model] | Mapping[Any, Any] | None = None  # Where the values are ids or codes.
    names_people: bool = True  # Say False only if a board member may read every name in it.
    featured: bool = False  # It is in the report itself, as the first breakdown of a headline always is.

    def name(self, values: Sequence[Any]) -> dict[Any, str]:
        names = self.names or {}
        if isinstance(names, type):
            names = names._default_manager.in_bulk(values)
        names = {None: "Not given", "": "Not given", **names}
        return {value: str(names.get(value, value)) for value in values}


def _own_page(record: Any) -> str:
    return str(getattr(record, "get_absolute_url", str)())


@dataclass(frozen=True)
class Figure:
    """Every number that it gives is the same measure of some of the same records."""

    key: str  # As in "shifts.hours". It stands in links and in the API.
    label: str
    means: str  # How it is counted, for a board member.
    # One row for each thing counted. A function picks a period's records itself, and needs no `when`.
    records: QuerySet[Any] | Callable[[Period], QuerySet[Any]]
    _: KW_ONLY
    when: str = ""  # The date or time by which a record belongs to a period.
    measure: Measure = field(default_factory=Total)
    unit: Unit = NUMBER
    breakdowns: Sequence[Breakdown] = ()

    line: Callable[[Any], str] = str  # Says what one record is. Its date and amount are shown beside that.
    link: Callable[[Any], str] = _own_page
    names_people: bool = True  # Say False only if a board member may read every `line`.
    right: Right = Right.PEOPLE  # What it takes to see whatever names people.

    better: Better | None = None
    headline: bool = False  # It has a chart in the report, and a place in the digest and the summary.
    done_alone: bool = False  # The digest lists it under what Handbell did alone.
    only_if_any: bool = False  # A report leaves it out when it has nothing to count.

    def say(self, total: Decimal | None) -> str:
        return "Nothing to count" if total is None else self.unit.say(total)

    def is_something(self, total: Decimal | None) -> bool:
        """A count of 0 is nothing, but a share of 0 is something."""
        return total not in (None, self.measure.of([]))

    def behind(self, period: Period) -> QuerySet[Any]:
        if not isinstance(self.records, QuerySet):
            return self.records(period)
        start, end = self._edge(period.first_day), self._edge(period.last_day + DAY)
        return self.records.filter(**{f"{self.when}__gte": start, f"{self.when}__lt": end})

    def total(self, period: Period) -> Decimal | None:
        return self.survey([period]).total(period)

    def trend(self, steps: Sequence[Period]) -> list[Decimal | None]:
        return self.survey(steps).trend() if self.when else [self.total(step) for step in steps]

    def split(self, period: Period, breakdown: Breakdown) -> dict[Any, Decimal]:
        return self.survey([period], breakdown).split(period)

    def survey(self, steps: Sequence[Period], breakdown: Breakdown | None = None) -> Survey:
        """The steps follow one another without a gap. Without `when`, there can be only one."""
        records = self.behind(Period(steps[0].first_day, steps[-1].last_day)).order_by()
        part = F(breakdown.field) if breakdown else Value(0)
        groups = records.annotate(_step=self._step(steps), _part_of=part).values_list("_step", "_part_of")
        return Survey(self.measure, self.unit.per, steps, self.measure.gather(groups))

    def _step(self, steps: Sequence[Period]) -> Expression:
        """The number of the step in which a record falls."""
        later = [
            When(**{f"{self.when}__gte": self._edge(s.first_day)}, then=at)
            for at, s in enumerate(steps)
            if at
        ]
        return Case(*reversed(later), default=0) if later else Value(0)

    def _edge(self, day: date) -> date:
        return clock.at(day) if self._is_timed else day

    @cached_property
    def _is_timed(self) -> bool:
        assert isinstance(self.records, QuerySet)
        return isinstance(self.records.all().query.resolve_ref(self.when).output_field, DateTimeField)
