"""What will become of an item's stock, if it goes on being used as it has been."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

NOTHING = Decimal(0)

WINDOW_DAYS = 28  # Whole weeks, so that a weekly distribution gives the same rate on any day.
FEWEST_DAYS = 7
HORIZON_DAYS = 45  # Further off, the present rate says too little to give food away on.
LOW_DAYS = 7
WANTED_DAYS = 14
STAPLE_HANDOUTS = 3
STALE_DAYS = 7


def days_in_stock(weeks_used: Sequence[bool], *, days_on_shelf: int) -> int:
    """Of these weeks, the latest first. One in which there was none to hand out says nothing of its rate."""
    return sum(
        7 if used else min(max(days_on_shelf - 7 * week, 0), 7) for week, used in enumerate(weeks_used)
    )


def rate_of_use(handed_out: Decimal, *, days_known: int, others_recorded: bool) -> Decimal | None:
    """A day's use, or None while that can't be told.

    No use at all counts only over the whole window, and only in a pantry that does record what it hands out.
    """
    if handed_out > 0 and days_known >= FEWEST_DAYS:
        return handed_out / min(days_known, WINDOW_DAYS)
    return NOTHING if others_recorded and days_known >= WINDOW_DAYS else None


@dataclass(frozen=True)
class Dated:
    """A lot and its date, or something set aside and its day."""

    quantity: Decimal
    day: date | None


@dataclass
class Fate:
    free: Decimal  # Not set aside.
    unused: Decimal  # Of that, what would still be here after its date.


def fates(lots: Sequence[Dated], asides: Sequence[Dated], *, rate: Decimal, today: date) -> list[Fate]:
    """For each lot, in the order in which they go out."""
    found, used = [], NOTHING
    for lot, free in zip(lots, cover(lots, asides)[0], strict=True):
        by_then = rate * ((lot.day - today).days + 1) - used if lot.day else free
        taken = min(free, max(by_then, NOTHING))
        used += taken
        found.append(Fate(free, free - taken))
    return found


def cover(lots: Sequence[Dated], asides: Sequence[Dated]) -> tuple[list[Decimal], list[Decimal]]:
    """What each lot has left, and what each set-aside lacks, once each has the oldest that lasts until its day."""
    free, lacking = [lot.quantity for lot in lots], []
    for aside in asides:
        wanted = aside.quantity
        for index, lot in enumerate(lots):
            if not (lot.day and aside.day) or lot.day >= aside.day:
                taken = min(wanted, free[index])
                free[index] -= taken
                wanted -= taken
        lacking.append(wanted)
    return free, lacking


def is_low(free: Decimal, *, minimum: Decimal, rate: Decimal) -> bool:
    return free < max(minimum, rate * LOW_DAYS)


def wanted(free: Decimal, *, minimum: Decimal, rate: Decimal) -> Decimal:
    return max(max(minimum, rate * WANTED_DAYS) - free, NOTHING)


def is_stale(quantity: Decimal, *, unseen: timedelta, unrecorded: timedelta, rate: Decimal) -> bool:
    """Whether a lot has not been seen for a week, or half of it may have left with nobody writing that down."""
    return unseen.days >= STALE_DAYS or rate * unrecorded.days * 2 >= quantity
