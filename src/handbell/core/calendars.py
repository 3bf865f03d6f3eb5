"""Calendar files. Times are in UTC, so they show rightly in any time zone."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from handbell.core.models import organization


@dataclass(frozen=True)
class Appointment:
    """A calendar replaces its entry with any that has the same `id` and a higher `sequence`."""

    id: str
    sequence: int
    title: str
    starts_at: datetime
    ends_at: datetime
    place: str = ""
    notes: str = ""
    cancelled: bool = False


def as_ics(appointments: Iterable[Appointment], *, now: datetime, name: str = "") -> str:
    """A calendar with a `name` is a feed, to which people subscribe."""
    import icalendar  # Slow to import, and most commands never need it.

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Handbell//Handbell//EN")
    calendar.add("version", "2.0")
    if name:
        calendar.add("x-wr-calname", name)
        calendar.add("x-published-ttl", "PT1H")
    for appointment in appointments:
        event = icalendar.Event()
        event.add("uid", f"{appointment.id}@handbell")
        event.add("sequence", appointment.sequence)
        event.add("dtstamp", now.astimezone(UTC))
        event.add("dtstart", appointment.starts_at.astimezone(UTC))
        event.add("dtend", appointment.ends_at.astimezone(UTC))
        event.add("summary", f"{appointment.title} ({organization()})")
        event.add("location", appointment.place)
        event.add("description", appointment.notes)
        event.add("status", "CANCELLED" if appointment.cancelled else "CONFIRMED")
        calendar.add_component(event)
    return str(calendar.to_ical().decode())
