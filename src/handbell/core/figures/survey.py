"""One pass over a figure's records, from which its total, its trend and a breakdown can all be read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from handbell.core.figures.measures import Measure, Row
from handbell.core.figures.periods import Period

# A row holds the number of a step, the value of the breakdown's field, and then the measure's own columns.
STEP, PART = 0, 1


@dataclass(frozen=True)
class Survey:
    measure: Measure
    per: Decimal
    steps: Sequence[Period]
    rows: Sequence[Row]

    def total(self, period: Period) -> Decimal | None:
        return self._value(self._within(period))

    def trend(self) -> list[Decimal | None]:
        by_step = _grouped(self.rows, STEP)
        return [self._value(by_step[step]) for step in range(len(self.steps))]

    def split(self, period: Period) -> dict[Any, Decimal]:
        """The greatest first."""
        totals = ((part, self._value(rows)) for part, rows in _grouped(self._within(period), PART).items())
        known = [(part, total) for part, total in totals if total is not None]
        return dict(sorted(known, key=lambda each: (-each[1], str(each[0]))))

    def _within(self, period: Period) -> list[Row]:
        """The period must be made of whole steps."""
        inside = {
            at for at, step in enumerate(self.steps) if period.first_day <= step.first_day <= period.last_day
        }
        return [row for row in self.rows if row[STEP] in inside]

    def _value(self, rows: Iterable[Row]) -> Decimal | None:
        value = self.measure.of([row[PART + 1 :] for row in rows])
        return value and value / self.per


def _grouped(rows: Iterable[Row], by: int) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[by]].append(row)
    return groups
