"""Posting, changing and cancelling events, and writing to their guests."""

from dataclasses import asdict, dataclass, fields
from datetime import date, datetime, timedelta
from typing import Self

from handbell.areas.desk.events import closing, queries, telling, waiting_list
from handbell.areas.desk.models import Event, Rsvp
from handbell.areas.desk.rules import events as rules
from handbell.core import clock, due, trail, words
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Refused

# Word of a move waits this long, so that putting a slip right costs the guests no second message.
SECOND_THOUGHTS = timedelta(minutes=2)


@dataclass(frozen=True)
class Plan:
    title: str
    starts_at: datetime
    ends_at: datetime
    place: str = ""
    parking: str = ""
    about: str = ""
    capacity: int | None = None
    largest_party: int = rules.USUAL_PARTY
    rsvp_by: date | None = None
    takes_rsvps: bool = True
    listed: bool = True

    @classmethod
    def of(cls, event: Event) -> Self:
        return cls(**{field.name: getattr(event, field.name) for field in fields(cls)})


@action(Right.DESK)
def post(*, plan: Plan, by: Actor, now: datetime) -> Event:
    _check(plan, now)
    event = Event.objects.create(**asdict(plan))
    trail.record("{event} was posted.", event=event, by=by, at=now)
    telling.plan_reminder(event, now)
    return event


@action(Right.DESK)
def change(*, event: Event, plan: Plan, by: Actor, now: datetime) -> None:
    """Guests hear of a new time or place. More room goes to the waiting list."""
    _check_is_on(event, now)
    _check(plan, now)
    _check_guests_fit(event, plan)
    if plan == (was := Plan.of(event)):
        return
    if (plan.starts_at, plan.ends_at, plan.place) != (was.starts_at, was.ends_at, was.place):
        _break_news(event, "", at=now + SECOND_THOUGHTS)
        telling.drop_unsent(event, telling.REMINDER, why="The event changed.")
        waiting_list.take_back_offers(event)
    vars(event).update(asdict(plan))
    event.save()
    trail.record("{event} was changed.", event=event, by=by, at=now)
    if plan.starts_at != was.starts_at:
        telling.plan_reminder(event, now)
    closing.settle(event, now)
    waiting_list.offer_free_places(event, now)


@action(Right.DESK)
def cancel(*, event: Event, reason: str = "", by: Actor, now: datetime) -> None:
    if event.cancelled:
        return
    _check_is_on(event, now)
    event.cancelled = True
    _break_news(event, reason, at=now)
    trail.record("{event} was cancelled.", event=event, words=reason, by=by, at=now)
    waiting_list.take_back_offers(event)
    telling.drop_unsent(
        event, telling.STANDING, telling.NEWS, telling.REMINDER, why="The event was cancelled."
    )
    telling.plan_reminder(event, now)
    closing.settle(event, now)


@action(Right.DESK)
def write(*, event: Event, text: str, by: Actor, now: datetime) -> None:
    """To everyone who is going or waiting."""
    _check_is_on(event, now)
    _break_news(event, text, at=now)
    trail.record("Wrote to the guests of {event}.", event=event, words=text, by=by, at=now)


def _break_news(event: Event, text: str, *, at: datetime) -> None:
    event.sequence += 1
    event.save()
    event.news.create(
        sequence=event.sequence,
        text=text,
        was_starts_at=event.starts_at,
        was_ends_at=event.ends_at,
        was_place=event.place,
    )
    due.schedule(telling.NEWS_JOB, event, at)


def _check_is_on(event: Event, now: datetime) -> None:
    if not event.is_on(now):
        raise Refused("This event was cancelled." if event.cancelled else "This event is over.")


def _check(plan: Plan, now: datetime) -> None:
    if reason := rules.why_bad_times(plan.starts_at, plan.ends_at):
        raise Refused(reason, field="ends_at")
    if plan.ends_at <= now:
        raise Refused("That time has passed. Pick a later one.", field="starts_at")
    if plan.rsvp_by and plan.rsvp_by > clock.day_of(plan.starts_at):
        raise Refused("RSVPs must close by the day of the event.", field="rsvp_by")


def _check_guests_fit(event: Event, plan: Plan) -> None:
    taken = queries.places_taken(event)
    if not rules.fits(taken, plan.capacity):
        reason = f"Places are already promised to {words.people(taken)}. Take some off the list first."
        raise Refused(reason, field="capacity")
    if event.takes_rsvps and not plan.takes_rsvps and event.rsvps.filter(state=Rsvp.State.WAITING).exists():
        raise Refused(
            "People are waiting for places. Lift the limit first, so that they hear.", field="takes_rsvps"
        )
