from datetime import datetime

from django.db.models import QuerySet, Sum

from handbell.areas.desk.models import Event, Rsvp
from handbell.core.models import Ask, Message

OFFER = "event offer"
MOST_LISTED = 200


def coming(now: datetime) -> list[Event]:
    """What the public may be told of, soonest first. A cancelled event stays, so that they hear of that."""
    return list(Event.objects.filter(listed=True).ahead(now).counted()[:MOST_LISTED])


def places_taken(event: Event) -> int:
    return int(event.rsvps.filter(state__in=Rsvp.HOLDING).aggregate(heads=Sum("size", default=0))["heads"])


def places_left(event: Event) -> int | None:
    """Counted afresh. None is no limit."""
    return None if event.capacity is None else event.capacity - places_taken(event)


def offers_to(*rsvps: Rsvp) -> QuerySet[Ask]:
    return Ask.objects.filter(kind=OFFER, subject_id__in=[rsvp.pk for rsvp in rsvps])


def rsvp_of(topic: str) -> Rsvp | None:
    kind, _, pk = topic.partition(":")
    return Rsvp.objects.select_related("event", "person").filter(pk=pk).first() if kind == "rsvp" else None


def event_of(message: Message | None) -> int | None:
    """The event that a message to a guest was about."""
    rsvp = rsvp_of(message.topic) if message else None
    return rsvp.event_id if rsvp else None
