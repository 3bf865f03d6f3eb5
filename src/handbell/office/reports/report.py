"""A report: every area's figures for some dates, as one reader may see them. Each is counted when first asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from handbell.core import registry
from handbell.core.access import Actor
from handbell.core.figures import Breakdown, Figure, Period
from handbell.office.reports import dates
from handbell.office.reports.dates import Dates
from handbell.ui import charts

OWN_TITLE = "Handbell itself"
MOST_SPLITS, MOST_PARTS_SHOWN = 3, 6


@dataclass(frozen=True)
class Part:
    name: str
    total: Decimal
    said: str
    url: str


@dataclass(frozen=True)
class Reading:
    """One figure in one report."""

    figure: Figure
    dates: Dates
    reader: Actor

    @cached_property
    def total(self) -> Decimal | None:
        return self.figure.total(self.dates.counted)

    @cached_property
    def before(self) -> Decimal | None:
        return self.figure.total(self.dates.before)

    @property
    def is_something(self) -> bool:
        return self.figure.is_something(self.total)

    @property
    def said(self) -> str:
        return self.figure.say(self.total)

    @property
    def change(self) -> str:
        if self.total is None or self.before is None:
            return ""
        if (was := self.figure.say(self.before)) == self.said:
            return "No change"
        return f"{'Up' if self.total > self.before else 'Down'} from {was}"

    @property
    def is_better(self) -> bool:
        if self.change in ("", "No change") or not self.figure.better:
            return False
        return ((self.total or 0) - (self.before or 0)) * self.figure.better.value > 0

    @cached_property
    def trend(self) -> list[tuple[Period, Decimal | None]]:
        """Steps that have not begun have no total."""
        steps, today = self.dates.steps, self.dates.today
        begun = [step.up_to(today) for step in steps if step.first_day <= today]
        totals = self.figure.trend(begun)
        return [*zip(begun, totals, strict=True), *((step, None) for step in steps[len(begun) :])]

    @cached_property
    def chart(self) -> charts.Chart:
        points = [self._point(step, total) for step, total in self.trend]
        label, unit = self.figure.label, self.figure.unit.name
        title = label if unit.lower() in label.lower() else f"{label} ({unit})"
        return charts.bars(f"{title}, by {self.dates.step}", points)

    def _point(self, step: Period, total: Decimal | None) -> charts.Point:
        return charts.Point(
            dates.name(step),
            total,
            self.figure.say(total),
            self.dates.short(step),
            url="" if total is None else f"{self.path}?{dates.query(step)}",
            faint=step.first_day < self.dates.period.first_day,
        )

    @cached_property
    def path(self) -> str:
        return reverse("figure", args=[self.figure.key])

    @property
    def url(self) -> str:
        return f"{self.path}?{self.dates.query}"

    def may_see(self, what: Figure | Breakdown) -> bool:
        return not what.names_people or self.reader.may(self.figure.right)

    @cached_property
    def splits(self) -> list["Split"]:
        return [Split(self, each) for each in self.figure.breakdowns if self.may_see(each)]


@dataclass(frozen=True)
class Split:
    """One breakdown of one figure. A slice of it gives its parts, the greatest first."""

    reading: Reading
    breakdown: Breakdown

    @cached_property
    def totals(self) -> list[tuple[Any, Decimal]]:
        return list(self.reading.figure.split(self.reading.dates.counted, self.breakdown).items())

    @property
    def tells_something(self) -> bool:
        return any(value not in (None, "") for value, _ in self.totals)

    @property
    def title(self) -> str:
        return f"{self.reading.figure.label}, by {self.breakdown.label.lower()}"

    @property
    def url(self) -> str:
        return f"{self.reading.url}&{urlencode({'by': self.breakdown.label})}"

    @property
    def first_parts(self) -> list[Part]:
        return self[:MOST_PARTS_SHOWN]

    @property
    def more(self) -> int:
        return max(0, len(self.totals) - MOST_PARTS_SHOWN)

    def __getitem__(self, which: slice) -> list[Part]:
        totals, say, url = self.totals[which], self.reading.figure.say, self.url
        names = self.breakdown.name([value for value, _ in totals])
        return [
            Part(names[value], total, say(total), f"{url}&{urlencode({'part': value})}")
            for value, total in totals
        ]


@dataclass(frozen=True)
class Section:
    title: str
    readings: Sequence[Reading]

    @property
    def is_empty(self) -> bool:
        return not self.has_past and not any(each.is_something for each in self.readings)

    @cached_property
    def has_past(self) -> bool:
        """Without one, every figure would be "up from 0"."""
        return any(each.figure.is_something(each.before) for each in self.readings)

    @property
    def headlines(self) -> list[Reading]:
        return [reading for reading in self.readings if reading.figure.headline]

    @property
    def charts(self) -> list[charts.Chart]:
        return [each.chart for each in self.headlines if any(total for _, total in each.trend)]

    @property
    def splits(self) -> list[Split]:
        """One row of them: each featured figure's first, and then others while there is room."""
        featured = [each for each in self.readings if each.figure.headline or each.figure.featured]
        in_turn = chain.from_iterable(zip_longest(*(each.splits for each in featured)))
        return list(islice((split for split in in_turn if split and split.tells_something), MOST_SPLITS))


def figures_by_area(now: datetime) -> dict[str, list[Figure]]:
    return {area.label or OWN_TITLE: list(area.figures(now)) for area in registry.areas() if area.figures}


def figures(now: datetime) -> list[Figure]:
    return [figure for declared in figures_by_area(now).values() for figure in declared]


def headlines(now: datetime) -> list[Figure]:
    return [figure for figure in figures(now) if figure.headline]


def sections(of: Dates, *, reader: Actor, now: datetime) -> list[Section]:
    found = []
    for title, declared in figures_by_area(now).items():
        readings = [Reading(figure, of, reader) for figure in declared]
        found.append(
            Section(title, [each for each in readings if each.is_something or not each.figure.only_if_any])
        )
    return found
