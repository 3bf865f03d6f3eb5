"""An event in words, for its page, its letters and the desk. Nothing here names a guest."""

from datetime import UTC, datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from handbell.areas.desk.models import Event, Rsvp
from handbell.core import calendars, clock, words

Facts = list[tuple[str, str]]

_FIRST_COPY = datetime(2026, 1, 1, tzinfo=UTC)  # Counted from here, seconds fit a calendar's 32 bits.


def of(event: Event) -> Facts:
    rows = [(_("When"), event.span), (_("Where"), event.place), (_("Parking"), event.parking)]
    return [(label, value) for label, value in rows if value]


def public(event: Event, now: datetime) -> Facts:
    """Of a `counted` event."""
    about = [(_("About"), event.about)] if event.about else []
    return [(_("What"), event.title), *of(event), (_("Places"), places(event, now)), *about]


def for_guest(rsvp: Rsvp) -> Facts:
    return [(_("What"), rsvp.event.title), *of(rsvp.event), (_("Your party"), party(rsvp.size))]


def party(size: int) -> str:
    return ngettext("%s person", "%s people", size) % size


def why_off(event: Event, now: datetime) -> str:
    if event.cancelled:
        return _("This event was cancelled.")
    return _("This event is over.") if now >= event.ends_at else ""


def why_closed(event: Event, now: datetime) -> str:
    """Why the public can't ask for places now, if they can't."""
    if reason := why_off(event, now):
        return reason
    if not event.takes_rsvps:
        return _("There is no need to RSVP. Just come along.")
    if now >= event.starts_at or (event.rsvp_by and clock.day_of(now) > event.rsvp_by):
        return _("RSVPs have closed.")
    return ""


def places(event: Event, now: datetime) -> str:
    """Of a `counted` event."""
    if reason := why_closed(event, now):
        return reason
    left = event.places_left
    if left == 0:
        return _("It is full, but you are welcome to join the waiting list.")
    room = ngettext("%s place is left.", "%s places are left.", left) % left if left else _("There is room.")
    deadline = _("Please RSVP by %(day)s.") % {"day": words.day(event.rsvp_by)} if event.rsvp_by else ""
    return f"{room} {deadline}".strip()


def calendar(event: Event, now: datetime, *, given_up: bool = False) -> str:
    """Each copy outranks all before it, since a guest may cancel and book again while the event stays as it is."""
    parking = event.parking and ": ".join([_("Parking"), event.parking])
    appointment = calendars.Appointment(
        id=event.token,
        sequence=event.sequence + max(0, int((now - _FIRST_COPY).total_seconds())),
        title=event.title,
        starts_at=event.starts_at,
        ends_at=event.ends_at,
        place=event.place,
        notes="\n\n".join(filter(None, [event.about, parking])),
        cancelled=event.cancelled or given_up,
    )
    return calendars.as_ics([appointment], now=now)
