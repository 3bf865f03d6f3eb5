from datetime import datetime, timedelta

from handbell.areas.pantry.placing import timetable
from handbell.core import due
from handbell.core.models import organization

# A morning's receiving is then planned together, and not box by box.
SETTLING_TIME = timedelta(minutes=15)


def stock_changed(now: datetime) -> None:
    """Called under the write lock whenever what may be offered to partners has changed."""
    due.hasten(timetable.PLAN, [organization().pk], now + SETTLING_TIME)
