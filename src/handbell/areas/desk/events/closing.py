"""A closed day may or may not mean that an event is off, so a person is asked."""

from datetime import datetime, timedelta

from handbell.areas.desk.events import queries
from handbell.areas.desk.models import Event
from handbell.core import clock, closures, decisions, words
from handbell.core.access import Actor
from handbell.core.decisions import Option
from handbell.core.models import Closure

CANCEL = "events.cancel"


def closed(closure: Closure, *, by: Actor, now: datetime) -> None:
    for event in _during(closure, now):
        promised = words.people(queries.places_taken(event))
        arguments = {"id": event.pk, "reason": closure.reason}
        decisions.ring(
            _key(event),
            title=f"Is {event.title} still on?",
            context=f"It is on {event.span}, a day that is now marked as closed. It expects {promised}.",
            options=[
                Option("It goes ahead", "Nothing changes, and nobody is written to."),
                Option(
                    "Cancel it", "Its guests are told, and its page says so.", CANCEL, arguments, drastic=True
                ),
            ],
            deadline=max(event.starts_at, now + timedelta(minutes=30)),
            otherwise="It goes ahead.",
            link=event.get_absolute_url(),
            now=now,
        )


def reopened(closure: Closure, *, by: Actor, now: datetime) -> None:
    for event in _during(closure, now):
        settle(event, now)


def settle(event: Event, now: datetime) -> None:
    day = clock.day_of(event.starts_at)
    if event.cancelled or not closures.closed_days(day, day):
        decisions.clear(_key(event), now=now)


def _during(closure: Closure, now: datetime) -> list[Event]:
    days = (clock.at(closure.first_day), clock.at(closure.last_day + timedelta(days=1)))
    return list(
        Event.objects.ahead(now).filter(cancelled=False, starts_at__gte=days[0], starts_at__lt=days[1])
    )


def _key(event: Event) -> str:
    return f"event:{event.pk}:closed"
