"""Finding shifts by program, place and day, as in "pantry sat" or "6 march"."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.dates import MONTHS, WEEKDAYS

from handbell.areas.shifts.models import Chore, Place, Program, Shift
from handbell.core import clock
from handbell.core.models import organization
from handbell.core.outlines import MOST_FOUND, Link, found_by, link_to, mentions

DAYS_AHEAD = {"yesterday": -1, "today": 0, "tomorrow": 1}
SHORTEST_NAME = 3


def find(words: Sequence[str], now: datetime) -> Iterator[Link]:
    for shift in _shifts(words, now):
        state = "Shift" if shift.state == Shift.State.POSTED else f"{shift.get_state_display()} shift"
        yield link_to(shift, f"{state} at {shift.place.name}")
    yield from found_by("title", words, Chore.objects.order_by("title"), kind="Chore")


def _shifts(words: Sequence[str], now: datetime) -> list[Shift]:
    """Those to come, and then the latest."""
    programs, places = list(Program.objects.all()), list(Place.objects.all())
    with timezone.override(organization().zone):
        found = Shift.objects.select_related("program", "place")
        for word in words:
            found = found.filter(
                Q(program__in=[each for each in programs if mentions(each.name, [word])])
                | Q(place__in=[each for each in places if mentions(each.name, [word])])
                | _on_the_day(word, now)
            )
        coming = list(found.filter(ends_at__gt=now).order_by("starts_at")[:MOST_FOUND])
        return [*coming, *found.filter(ends_at__lte=now).order_by("-starts_at")[: MOST_FOUND - len(coming)]]


def _on_the_day(word: str, now: datetime) -> Q:
    if word in DAYS_AHEAD:
        return Q(starts_at__date=clock.day_of(now) + timedelta(days=DAYS_AHEAD[word]))
    if word.isdecimal() and len(word) <= 2:
        return Q(starts_at__day=int(word))
    if len(word) < SHORTEST_NAME:
        return Q()
    weekdays = [number + 1 for number, name in WEEKDAYS.items() if name.lower().startswith(word)]
    months = [number for number, name in MONTHS.items() if name.lower().startswith(word)]
    return Q(starts_at__iso_week_day__in=weekdays) | Q(starts_at__month__in=months)
