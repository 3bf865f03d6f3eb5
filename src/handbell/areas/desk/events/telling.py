"""Writing to guests: where they stand, what has changed, and the reminder."""

from datetime import datetime, timedelta

from django.db.models import Q

from handbell.areas.desk.events import letters
from handbell.areas.desk.models import Event, Rsvp
from handbell.areas.desk.rules.events import REMINDER_AHEAD
from handbell.core import clock, due, outbox, trail
from handbell.core.access import RULES, Actor
from handbell.core.letters import Letter
from handbell.core.models import ContactPoint, Message

NEWS_JOB, REMIND_JOB = "events.news", "events.remind"
STANDING, NEWS, REMINDER = "rsvp", "event news", "event reminder"

# Guests are written to this many at a time, so that a large event never holds the write lock for long.
BATCH = 200
TIME_TO_TURN_BACK = timedelta(hours=2)


def route(rsvp: Rsvp) -> tuple[str, str] | None:
    """The channel and address by which they answered, while it works and they have not said stop."""
    points = ContactPoint.objects.filter(person=rsvp.person_id, channel=rsvp.channel, fault="")
    return points.exclude(consent=ContactPoint.Consent.WITHDRAWN).values_list("channel", "address").first()


def _send(rsvp: Rsvp, kind: outbox.Kind, letter: Letter, now: datetime, stale_at: datetime) -> bool:
    sent = outbox.send(
        kind, letter, to=rsvp.person, via=route(rsvp), topic=rsvp.topic, stale_at=stale_at, now=now
    )
    return sent is not None


def tell_standing(rsvp: Rsvp, *, was_going: bool, by: Actor, now: datetime) -> None:
    """It replaces any earlier word of their standing that has not gone."""
    outbox.drop(
        Message.objects.filter(topic=rsvp.topic, kind__in=(STANDING, REMINDER)), why="Their RSVP changed."
    )
    kind = outbox.Kind(STANDING, any_hour=by.person_id == rsvp.person_id)
    letter = letters.standing(rsvp.person, rsvp, was_going=was_going, now=now)
    _send(rsvp, kind, letter, now, rsvp.event.ends_at)
    rsvp.told_at = now
    rsvp.save(update_fields=["told_at"])


def spread_news(event: Event, now: datetime) -> datetime | None:
    """One letter a guest, however much has happened. A change that was changed back needs none."""
    behind = event.rsvps.filter(state__in=Rsvp.ACTIVE, heard__lt=event.sequence).select_related("person")
    batch, news, told = list(behind.order_by("pk")[:BATCH]), list(event.news.all()), []
    for rsvp in batch:
        unheard = [each for each in news if each.sequence > rsvp.heard]
        if event.cancelled or unheard[0].moved_since(event) or any(each.text for each in unheard):
            starts_at = min(event.starts_at, unheard[0].was_starts_at)
            kind = outbox.Kind(NEWS, any_hour=starts_at < clock.after_quiet_hours(now) + TIME_TO_TURN_BACK)
            letter = letters.news(rsvp.person, rsvp, unheard, now=now)
            if _send(rsvp, kind, letter, now, max(event.ends_at, unheard[0].was_ends_at)):
                told.append(rsvp.person)
    Rsvp.objects.filter(pk__in=[rsvp.pk for rsvp in batch]).update(heard=event.sequence)
    if told:
        trail.record("Told {people} the news of {event}.", people=told, event=event, by=RULES, at=now)
    return now if len(batch) == BATCH else None


def plan_reminder(event: Event, now: datetime) -> None:
    """An event that is moved to within a day gets none, since word of the move does that job."""
    if event.cancelled or event.starts_at - REMINDER_AHEAD <= now:
        due.cancel(event, REMIND_JOB)
    else:
        due.schedule(REMIND_JOB, event, event.starts_at - REMINDER_AHEAD)


def remind(event: Event, now: datetime) -> datetime | None:
    """Once, to each party that has not been written to within a day of the start."""
    if event.cancelled or now >= event.starts_at:
        return None
    owed = Q(told_at=None) | Q(told_at__lt=event.starts_at - REMINDER_AHEAD)
    batch = list(event.rsvps.filter(owed, state=Rsvp.State.GOING).select_related("person")[:BATCH])
    kind = outbox.Kind(REMINDER)
    told = [
        each.person
        for each in batch
        if _send(each, kind, letters.reminder(each.person, each), now, event.starts_at)
    ]
    Rsvp.objects.filter(pk__in=[rsvp.pk for rsvp in batch]).update(told_at=now)
    if told:
        trail.record("Reminded {people} about {event}.", people=told, event=event, by=RULES, at=now)
    return now if len(batch) == BATCH else None


def drop_unsent(event: Event, *kinds: str, why: str) -> None:
    topics = {rsvp.topic for rsvp in event.rsvps.only("pk", "event")}
    unsent = Message.objects.filter(kind__in=kinds, state__in=Message.UNSENT).values_list("pk", "topic")
    outbox.drop(Message.objects.filter(pk__in=[pk for pk, topic in unsent if topic in topics]), why=why)
