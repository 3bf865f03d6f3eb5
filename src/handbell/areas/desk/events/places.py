"""Taking, changing and giving up places. Each counts under the write lock, so an event is never oversold."""

from datetime import datetime

from django.utils.translation import gettext as _

from handbell.areas.desk.events import facts, queries, telling, waiting_list
from handbell.areas.desk.models import Event, Rsvp
from handbell.areas.desk.rules import events as rules
from handbell.core import asks, trail, words
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Refused
from handbell.core.models import Ask, Person

State = Rsvp.State


def check(event: Event, size: int, *, by: Actor, now: datetime) -> None:
    """A coordinator may book late, and for a larger party, but never past the capacity."""
    coordinating = by.may(Right.DESK)
    if reason := facts.why_off(event, now) if coordinating else facts.why_closed(event, now):
        raise Refused(reason)
    largest = rules.LARGEST_PARTY if coordinating else event.largest_party
    if not 1 <= size <= min(largest, event.capacity or largest):
        most = facts.party(min(largest, event.capacity or largest))
        raise Refused(_("One RSVP can be for up to %(party)s.") % {"party": most}, field="size")


@action(Right.DESK, or_own="rsvp")
def join(*, rsvp: Rsvp, by: Actor, now: datetime) -> None:
    """Give a party that is not on the list its places, or else the last turn in line."""
    event = rsvp.event
    check(event, rsvp.size, by=by, now=now)
    if rsvp.person.status == Person.Status.REMOVED or (not by.may(Right.DESK) and _was_taken_off(rsvp)):
        raise Refused(_("This can't be done here. Please get in touch with the coordinator."))
    if not by.may(Right.DESK):
        _check_one_a_mailbox(rsvp)
    rsvp.state = State.GOING if rules.fits(rsvp.size, queries.places_left(event)) else State.WAITING
    rsvp.since, rsvp.heard = now, event.sequence
    going = rsvp.state == State.GOING
    sentence = (
        "{person} is coming to {event}: {party}." if going else "{person} is waiting for {event}: {party}."
    )
    _settle(rsvp, sentence, by, now)


def _was_taken_off(rsvp: Rsvp) -> bool:
    """Under this name or another."""
    alike = rsvp.event.rsvps.filter(mailbox=rsvp.mailbox, state=State.REMOVED)
    return rsvp.state == State.REMOVED or bool(rsvp.mailbox and alike.exists())


def _check_one_a_mailbox(rsvp: Rsvp) -> None:
    others = rsvp.event.rsvps.filter(mailbox=rsvp.mailbox, state__in=Rsvp.ACTIVE).exclude(person=rsvp.person)
    if rsvp.mailbox and others.exists():
        raise Refused(
            _("This address already has an RSVP. To bring more people, use the link in its confirmation.")
        )


@action(Right.DESK, or_own="rsvp")
def accept(*, rsvp: Rsvp, by: Actor, now: datetime) -> None:
    """A yes: to an offer, or to coming after all. A coordinator's also lets in a party that waits."""
    if reason := facts.why_off(rsvp.event, now):
        raise Refused(reason)
    if not rsvp.is_active:
        join(rsvp=rsvp, by=by, now=now)
    elif rsvp.state == State.OFFERED or (rsvp.state == State.WAITING and by.may(Right.DESK)):
        _check_room(rsvp.event, 0 if rsvp.state == State.OFFERED else rsvp.size)
        asks.note_answer(queries.offers_to(rsvp).filter(state=Ask.State.OPEN), yes=True, now=now)
        rsvp.state = State.GOING
        _settle(rsvp, "{person} came off the waiting list for {event}: {party}.", by, now)


@action(Right.DESK, or_own="rsvp")
def resize(*, rsvp: Rsvp, size: int, by: Actor, now: datetime) -> None:
    """A party that asks for more than is left keeps what it has."""
    if reason := facts.why_off(rsvp.event, now):
        raise Refused(reason)
    if not rsvp.is_active:
        raise Refused(_("This RSVP was cancelled."))
    if not 1 <= size <= rsvp.size:
        check(rsvp.event, size, by=by, now=now)
        _check_room(rsvp.event, size - rsvp.size if rsvp.state in Rsvp.HOLDING else 0)
    rsvp.size = size
    if rsvp.state == State.OFFERED or _fits_now(rsvp):
        asks.note_answer(queries.offers_to(rsvp).filter(state=Ask.State.OPEN), yes=True, now=now)
        rsvp.state = State.GOING
    _settle(rsvp, "The party of {person} for {event} is now {party}.", by, now)
    waiting_list.offer_free_places(rsvp.event, now)


def _fits_now(rsvp: Rsvp) -> bool:
    return rsvp.state == State.WAITING and rules.fits(rsvp.size, queries.places_left(rsvp.event))


def _check_room(event: Event, more: int) -> None:
    left = queries.places_left(event)
    if not rules.fits(more, left):
        room = (
            _("There is room for only %(left)s more.") % {"left": left} if left else _("The event is full.")
        )
        raise Refused(" ".join([room, _("The RSVP stays as it was.")]), field="size")


@action(Right.DESK, or_own="rsvp")
def cancel(*, rsvp: Rsvp, by: Actor, now: datetime) -> None:
    if reason := facts.why_off(rsvp.event, now):
        raise Refused(reason)
    if not rsvp.is_active:
        return
    own = by.person_id == rsvp.person_id
    asks.close(queries.offers_to(rsvp), Ask.State.NO if own else Ask.State.WITHDRAWN)
    rsvp.state = State.CANCELLED if own else State.REMOVED
    _settle(
        rsvp,
        "{person} cancelled their RSVP to {event}."
        if own
        else "{person} was taken off the list for {event}.",
        by,
        now,
    )
    waiting_list.offer_free_places(rsvp.event, now)


def person_changed(person: Person, *, by: Actor, now: datetime) -> None:
    """Someone who is removed gives up their places, and a new address may let an offer through."""
    coming = person.rsvps.filter(state__in=Rsvp.ACTIVE, event__ends_at__gt=now, event__cancelled=False)
    for rsvp in coming.select_related("event"):
        if person.status == Person.Status.REMOVED:
            coming.filter(pk=rsvp.pk).update(state=State.REMOVED)
        waiting_list.offer_free_places(rsvp.event, now)


def _settle(rsvp: Rsvp, sentence: str, by: Actor, now: datetime) -> None:
    was_going = Rsvp.objects.filter(pk=rsvp.pk or 0, state=State.GOING).exists()
    rsvp.save()
    trail.record(sentence, person=rsvp.person, event=rsvp.event, party=words.people(rsvp.size), by=by, at=now)
    telling.tell_standing(rsvp, was_going=was_going, by=by, now=now)
