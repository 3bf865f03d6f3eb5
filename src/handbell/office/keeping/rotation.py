"""Which nightly copies to keep."""

from collections.abc import Collection
from datetime import date, timedelta

LATEST = 7
WEEKLY_FOR = timedelta(days=35)


def kept(days: Collection[date], today: date) -> set[date]:
    """The latest seven, however old, and the first of each week for five weeks.

    One from the future shows that a clock is wrong, or was. It stays, and takes no other's place.
    """
    ahead = {day for day in days if day > today}
    newest_first = sorted(set(days) - ahead, reverse=True)
    first_of_week = {day.isocalendar()[:2]: day for day in newest_first}
    weekly = (day for day in first_of_week.values() if today - day <= WEEKLY_FOR)
    return {*ahead, *newest_first[:LATEST], *weekly}
