"""Who gets a place at an event, and for how long one is kept."""

from datetime import datetime, timedelta

USUAL_PARTY = 6
LARGEST_PARTY = 100
MOST_PLACES = 20_000
LONGEST_EVENT = timedelta(days=14)
REMINDER_AHEAD = timedelta(hours=24)
SHORTEST_HOLD, LONGEST_HOLD = timedelta(minutes=30), timedelta(hours=24)


def fits(size: int, places_left: int | None) -> bool:
    return places_left is None or size <= places_left


def why_bad_times(starts_at: datetime, ends_at: datetime) -> str | None:
    if ends_at <= starts_at:
        return "The event must end after it starts."
    if ends_at - starts_at > LONGEST_EVENT:
        return f"An event can last {LONGEST_EVENT.days} days at most."
    return None


def hold_until(starts_at: datetime, *, offered_at: datetime) -> datetime:
    """A quarter of the time that is left, so that several parties can each have a turn."""
    return offered_at + min(max((starts_at - offered_at) / 4, SHORTEST_HOLD), LONGEST_HOLD)


def mailbox(address: str) -> str:
    """One spelling for all the addresses that reach one inbox, such as "a.na+2@gmail.com" and "ana@gmail.com"."""
    name, at, domain = address.lower().rpartition("@")
    if not at:
        return address
    name = name.partition("+")[0]
    if domain in ("gmail.com", "googlemail.com"):
        return f"{name.replace('.', '')}@gmail.com"
    return f"{name}@{domain}"
