"""Freed places go to the party that has waited longest and fits. One that doesn't fit keeps its turn."""

from datetime import datetime

from handbell.areas.desk.events import letters, queries, telling
from handbell.areas.desk.models import Event, Rsvp
from handbell.areas.desk.rules import events as rules
from handbell.core import asks, clock, trail
from handbell.core.access import RULES
from handbell.core.models import Ask


def offer_free_places(event: Event, now: datetime) -> None:
    read_at = clock.after_quiet_hours(now)
    left = queries.places_left(event)
    if event.cancelled or read_at >= event.starts_at or left == 0:
        return
    # Nobody else could be asked during quiet hours, so an offer may as well last through them.
    held_until = clock.after_quiet_hours(rules.hold_until(event.starts_at, offered_at=read_at))
    held_until = min(held_until, event.ends_at)
    line = event.rsvps.filter(state=Rsvp.State.WAITING).select_related("person").order_by("since", "pk")
    for rsvp in line if left is None else line.filter(size__lte=left):
        if rules.fits(rsvp.size, left) and _offer(rsvp, held_until, now) and left is not None:
            left -= rsvp.size


def _offer(rsvp: Rsvp, held_until: datetime, now: datetime) -> bool:
    """Someone who can't be reached stays in line, for a coordinator to phone."""
    person, about = rsvp.person, [(rsvp.pk, held_until)]
    letter = letters.offer(person, rsvp, held_until=held_until)
    if not asks.put(
        queries.OFFER, letter, to=person, about=about, counted=False, via=telling.route(rsvp), now=now
    ):
        return False
    rsvp.state = Rsvp.State.OFFERED
    rsvp.save(update_fields=["state"])
    trail.record(
        "Offered {person} freed places at {event}.", person=person, event=rsvp.event, by=RULES, at=now
    )
    return True


def pass_on(ask: Ask, now: datetime) -> None:
    """An offer went unanswered, so the next in line gets a turn."""
    rsvp = Rsvp.objects.filter(pk=ask.subject_id, state=Rsvp.State.OFFERED).select_related("event").first()
    if rsvp is None:
        return
    # Someone whose offer never left, during a pause say, has not had their turn.
    if ask.state != Ask.State.UNDELIVERED and not (ask.message and ask.message.sent_at):
        rsvp.state = Rsvp.State.WAITING
    else:
        rsvp.state = Rsvp.State.LAPSED
        sentence = "{person} did not take up the places offered at {event}."
        trail.record(sentence, person=ask.person, event=rsvp.event, by=RULES, at=now)
    rsvp.save(update_fields=["state"])
    offer_free_places(rsvp.event, now)


def take_back_offers(event: Event) -> None:
    """Their words no longer hold. Each party keeps its turn."""
    offered = event.rsvps.filter(state=Rsvp.State.OFFERED)
    asks.close(queries.offers_to(*offered), Ask.State.WITHDRAWN)
    offered.update(state=Rsvp.State.WAITING)
