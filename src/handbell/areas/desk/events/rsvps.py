"""The ways onto the list: by proving an address, from a proven number, or through a coordinator."""

from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from handbell.areas.desk.events import guests, letters, places
from handbell.areas.desk.models import Event, Rsvp, RsvpRequest
from handbell.areas.desk.rules.events import mailbox
from handbell.core import due, limits, outbox, people
from handbell.core.access import VISITOR, Actor, Right, action
from handbell.core.errors import Refused
from handbell.core.models import Channel, ContactPoint, Person

EXPIRY_JOB = "events.forget_request"
PROOF = outbox.Kind("rsvp link", any_hour=True, secret=True)
LINK_LASTS = timedelta(days=3)
LETTERS_A_MAILBOX = limits.Limit("rsvp-mailbox", most=5, per=timedelta(days=1))
# Real guests confirm within minutes, so this many links lying unused means that someone is typing in strangers.
MOST_UNCONFIRMED_AN_HOUR = 200
LONGEST_EMAIL = 254


@action(Right.PUBLIC)
def begin(
    *, event: Event, name: str, email: str, size: int, note: str = "", language: str, by: Actor, now: datetime
) -> None:
    """Mail a link. The outcome is the same whoever is known, and no place is held until the link is used."""
    name, email = _name(name), _email(email)
    places.check(event, size, by=VISITOR, now=now)
    if RsvpRequest.objects.filter(made_at__gt=now - timedelta(hours=1)).count() >= MOST_UNCONFIRMED_AN_HOUR:
        raise Refused(_("We are getting a great many RSVPs just now. Please try again in an hour."))
    if not LETTERS_A_MAILBOX.allows(mailbox(email)):
        return
    request = event.requests.create(
        name=name, email=email, size=size, note=note, language=language, made_at=now
    )
    stale_at = min(now + LINK_LASTS, event.starts_at)
    outbox.send_to_address(
        PROOF, letters.proof(request), email=email, language=language, now=now, stale_at=stale_at
    )
    due.schedule(EXPIRY_JOB, request, now + LINK_LASTS)


@action(Right.PUBLIC)
def confirm(*, request: RsvpRequest, by: Actor, now: datetime) -> Rsvp:
    """A new RSVP takes over the request's token, so that the first email's link goes on working."""
    rsvp = _rsvp_of(request.event, request.name, Channel.EMAIL, request.email, request.language, now)
    if rsvp.pk is None:
        rsvp.token = request.token
    _book(rsvp, request.size, request.note, Actor.of(rsvp.person), now)
    due.cancel(request, EXPIRY_JOB)
    request.delete()
    return rsvp


def forget(request: RsvpRequest, now: datetime) -> None:
    request.delete()


@action(Right.PUBLIC)
def book_proven(
    *, event: Event, name: str, channel: str, address: str, size: int, language: str, by: Actor, now: datetime
) -> Rsvp:
    """For the number that a text has just come from. An email's From line proves nothing: use `begin`."""
    rsvp = _rsvp_of(event, _name(name), channel, address, language, now)
    return _book(rsvp, size, "", Actor.of(rsvp.person), now)


@action(Right.DESK)
def add(
    *,
    event: Event,
    name: str,
    email: str = "",
    phone: str = "",
    size: int = 1,
    note: str = "",
    language: str = "en",
    by: Actor,
    now: datetime,
) -> Rsvp:
    """For someone who phoned or came by. Whoever gives an email vouches that its owner expects the confirmation."""
    email, number = email and _email(email), people.phone_number(phone)
    known = None if email else guests.find(name, number)
    if known:
        rsvp = _on(event, known)
    else:
        rsvp = _rsvp_of(event, _name(name), Channel.EMAIL if email else "", email, language, now)
    if number and not rsvp.person.phone:
        people.set_phone(rsvp.person, number)
    return _book(rsvp, size, note, by, now)


def _rsvp_of(event: Event, name: str, channel: str, address: str, language: str, now: datetime) -> Rsvp:
    person = guests.find(name, address) or guests.add(
        name, channel=channel, address=address, language=language, now=now
    )
    if address and not person.contacts.filter(channel=channel).exists():  # Their number, but by WhatsApp.
        people.set_address(person, Channel(channel), address, ContactPoint.Consent.UNKNOWN)
    rsvp = _on(event, person)
    rsvp.channel, rsvp.mailbox = channel, mailbox(address)
    return rsvp


def _on(event: Event, person: Person) -> Rsvp:
    """The one that they have, or else an unsaved one."""
    return event.rsvps.filter(person=person).first() or Rsvp(
        event=event, person=person, state=Rsvp.State.CANCELLED
    )


def _book(rsvp: Rsvp, size: int, note: str, by: Actor, now: datetime) -> Rsvp:
    """Answering twice changes the first answer."""
    rsvp.note = note or rsvp.note
    if rsvp.is_active:
        places.resize(rsvp=rsvp, size=size, by=by, now=now)
    else:
        rsvp.size = size
        places.join(rsvp=rsvp, by=by, now=now)
    return rsvp


def _name(typed: str) -> str:
    if not 1 <= len(typed.strip()) <= guests.LONGEST_NAME:
        raise Refused(_("Enter a name, of up to 120 letters."), field="name")
    return typed.strip()


def _email(typed: str) -> str:
    email = typed.strip().lower()
    try:
        validate_email(email if len(email) <= LONGEST_EMAIL else "")
    except ValidationError:
        raise Refused(_("Enter a whole email address, like ana@example.org."), field="email") from None
    return email
