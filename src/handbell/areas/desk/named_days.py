from datetime import datetime

from handbell.core import clock
from handbell.core.models import organization
from handbell.language.days import Almanac, Days, NoSuchDay
from handbell.language.spanish_days import in_english


def read(text: str, now: datetime) -> list[Days] | None:
    """The days that a question names, in English or Spanish. None if it names one that does not exist."""
    try:
        return Almanac(clock.day_of(now), month_first=organization().country == "US").read(in_english(text))
    except NoSuchDay:
        return None
