"""Which nightly copies to keep."""

from collections.abc import Iterable
from datetime import date, timedelta

LATEST = 7
WEEKLY_FOR = timedelta(days=35)


def kept(days: Iterable[date], today: date) -> set[date]:
    """The latest seven, however old, and the first of each week for five weeks."""
    newest_first = sorted(set(days), reverse=True)
    first_of_week = {day.isocalendar()[:2]: day for day in newest_first}
    return {*newest_first[:LATEST], *(day for day in first_of_week.values() if today - day <= WEEKLY_FOR)}
