"""Answering "Are you open tomorrow?" from the opening hours and closed days, in the active language."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import groupby

from django.utils.dates import WEEKDAYS
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from handbell.areas.desk import named_days
from handbell.areas.desk.hours.timetable import DAY, Timetable, Week
from handbell.areas.desk.rules import hours as rules
from handbell.core import clock, words
from handbell.core.models import Closure, organization
from handbell.language.days import Days

MOST_DAYS_SPELT_OUT = 7
CLOSURES_AHEAD = timedelta(days=14)


def answer(text: str, *, following: bool = False, now: datetime) -> str | None:
    """None unless it plainly asks about our own hours, and the records say. `following` is after another such."""
    names_a_day, ours = bool(named_days.read(text, now)), organization().name
    asked = rules.asks_about_hours(text, following=following, names_a_day=names_a_day, organization=ours)
    return (asked and tell(text, now)) or None


def tell(text: str, now: datetime) -> str:
    """For a question that is known to be about opening. Empty when the records don't say."""
    timetable, named, today = Timetable.as_of(now), named_days.read(text, now), clock.day_of(now)
    if holiday := rules.holiday_in(text):
        return _on_holiday(timetable, holiday)
    if named is None or any(span.last < today for span in named):
        return ""
    days = _each_day(named, today)
    if not timetable.week:
        return _only_if_closed(timetable, days or ([today] if rules.asks_about_now(text) else []))
    if not days and rules.asks_about_now(text):
        return _right_now(timetable, now)
    if not days:
        return f"{_right_now(timetable, now)}\n{_usually(timetable, today, today + CLOSURES_AHEAD)}"
    if len(days) > MOST_DAYS_SPELT_OUT:
        return _usually(timetable, days[0], days[-1])
    return _on_days(timetable, days, now)


def _each_day(named: Sequence[Days], today: date) -> list[date]:
    days = {span.first + ahead * DAY for span in named for ahead in range((span.last - span.first).days + 1)}
    return sorted(day for day in days if day >= today)


def _only_if_closed(timetable: Timetable, days: Sequence[date]) -> str:
    """With no hours on record, a closed day is all that is known."""
    closures = dict.fromkeys(map(timetable.closure_on, days))
    return "" if None in closures else " ".join(map(_closed, filter(None, closures)))


def _on_holiday(timetable: Timetable, holiday: str) -> str:
    """The usual hours are no evidence about a holiday, so only a closed day that names it will do."""
    named = (each for each in timetable.closures if rules.holiday_in(each.reason) == holiday)
    return " ".join(map(_closed, named))


def _on_days(timetable: Timetable, days: Sequence[date], now: datetime) -> str:
    lines = list(dict.fromkeys(_on_day(timetable, day) for day in days))
    if days == [clock.day_of(now)] and (timetable.on(days[0]) or timetable.open_until(now)):
        lines.append(_right_now(timetable, now))
    elif not any(map(timetable.on, days)):
        lines.append(_reopening(timetable, clock.at(days[-1] + DAY)))
    return "\n".join(filter(None, lines))


def _on_day(timetable: Timetable, day: date) -> str:
    if closure := timetable.closure_on(day):
        return _closed(closure)
    if hours := timetable.on(day):
        return _("On %(day)s we're open %(hours)s.") % {"day": words.day(day), "hours": spoken(hours)}
    return _("We're closed on %(day)s.") % {"day": words.day(day)}


def _closed(closure: Closure) -> str:
    one_day = closure.first_day == closure.last_day
    wording = _("We're closed on %(day)s.") if one_day else _("We're closed from %(day)s.")
    sentence = wording % {"day": words.days(closure.first_day, closure.last_day)}
    return f"{sentence[:-1]}: {closure.reason.rstrip('. ')}." if closure.reason else sentence


def _right_now(timetable: Timetable, now: datetime) -> str:
    if until := timetable.open_until(now):
        soon = until - now < DAY
        return (
            _("We're open now, until %(time)s.") % {"time": words.hour(until)}
            if soon
            else _("We're open now.")
        )
    closure = timetable.closure_on(clock.day_of(now))
    closed = _closed(closure) if closure else _("We're closed right now.")
    return f"{closed} {_reopening(timetable, now)}".strip()


def _reopening(timetable: Timetable, after: datetime) -> str:
    opens = timetable.next_opening(after)
    return _("We next open on %(time)s.") % {"time": words.when(opens)} if opens else ""


def _usually(timetable: Timetable, first_day: date, last_day: date) -> str:
    closures = [
        each for each in timetable.closures if each.first_day <= last_day and each.last_day >= first_day
    ]
    return "\n".join([_("Our usual hours:"), *_week_lines(timetable.week), *map(_closed, closures)])


def _week_lines(week: Week) -> list[str]:
    lines = []
    for hours, run in groupby(range(7), key=week.get):
        first, *rest = (str(WEEKDAYS[number]) for number in run)
        days = _("%(start)s to %(end)s") % {"start": first, "end": rest[-1]} if rest else first
        lines += [f"{capfirst(days)}: {spoken(hours)}"] if hours else []
    return lines


def spoken(day: Sequence[rules.Stretch]) -> str:
    return words.listed(
        _("24 hours") if opens == closes and not opens.hour else words.between(opens, closes)
        for opens, closes in day
    )
