"""A year of events, and one coming that is full and has a waiting list."""

from datetime import timedelta

from handbell.areas.desk.models import Event, Rsvp
from handbell.core import clock
from handbell.core.models import Person


def build(scale):
    now, guests = clock.now(), list(Person.objects.all()[: 200 * scale])
    for days in range(-350, 60, 7):
        starts_at = now + timedelta(days=days)
        event = Event.objects.create(
            title=f"Supper {days}",
            starts_at=starts_at,
            ends_at=starts_at + timedelta(hours=2),
            capacity=300 * scale,
        )
        Rsvp.objects.bulk_create(
            Rsvp(
                event=event,
                person=guest,
                size=2,
                since=now,
                state="going" if turn < 150 * scale else "waiting",
            )
            for turn, guest in enumerate(guests)
        )
    return {"event": event.pk, "event_link": event.path, "rsvp_link": event.rsvps.first().path}
