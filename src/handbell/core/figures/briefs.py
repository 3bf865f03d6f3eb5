"""Handing figures to the Reporter, which may put words around them and can count nothing itself."""

from collections.abc import Iterable, Sequence

from handbell.core import clock, words
from handbell.core.errors import Refused
from handbell.core.figures.figure import Figure
from handbell.core.figures.periods import DAY, Period
from handbell.core.requests import Request
from handbell.core.specialists import Brief, Outcome

REPORTER = "reporter"

Facts = Sequence[tuple[str, str]]


def period_of(request: Request) -> Period:
    """The days that it names, as far as they have come, or else the last seven."""
    today = clock.day_of(request.task.now)
    # A stretch outweighs a day, as in "last week's figures, for tonight".
    stretches = [days for days in request.all_days() if not days.is_one]
    days = stretches[0] if len(stretches) == 1 else request.days()
    if days and days.first > today:
        raise Refused("Those days have not come yet, so there is nothing to count.")
    return Period(days.first, days.last).up_to(today) if days else Period(today - 7 * DAY, today - DAY)


def totals(figures: Iterable[Figure], period: Period) -> Facts:
    """Each label with its total in words, leaving out those with nothing to count."""
    counted = [(figure, figure.total(period)) for figure in figures]
    return [(figure.label, figure.say(total)) for figure, total in counted if figure.is_something(total)]


def as_text(facts: Facts) -> str:
    return "\n".join(f"{label}: {said}" for label, said in facts)


def hand_over(figures: Iterable[Figure], period: Period, *, about: str = "") -> Outcome:
    named = ("Period", ", ".join(filter(None, [about, words.days(period.first_day, period.last_day)])))
    if not (found := totals(figures, period)):
        return Outcome("Nothing is recorded for those days.", [named])
    facts = [named, *found]
    return Outcome("Here are the figures.", facts, hand_on=Brief(REPORTER, as_text(facts)))
