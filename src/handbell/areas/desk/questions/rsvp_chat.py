"""Making an RSVP in conversation: one thing is asked at a time, and whatever is told early is kept."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from handbell.areas.desk.events import facts, places, rsvps
from handbell.areas.desk.models import Chat, Event
from handbell.areas.desk.models.questions import WEB
from handbell.areas.desk.questions import replies
from handbell.areas.desk.questions.replies import Outcome, Reply
from handbell.areas.desk.rules import introductions, party
from handbell.core.access import VISITOR
from handbell.core.errors import Refused
from handbell.core.limits import Limit
from handbell.core.models import Channel

LINKS_A_SENDER = Limit("desk-links", most=10, per=timedelta(hours=1))


def begin(chat: Chat, event: Event, words: str, now: datetime) -> Reply:
    chat.rsvp = {"event": event.pk, "name": chat.person.name if chat.person else ""}
    _take(chat, words, asked_for="")
    step = carry_on(chat, now)
    if not chat.rsvp:
        return step
    return replace(step, heading=str(event), reply=f"{facts.places(event, now)} {step.reply}")


def hear(chat: Chat, words: str, now: datetime) -> Reply | None:
    """None if the words say nothing of the RSVP in hand."""
    if introductions.calls_it_off(words):
        chat.rsvp = {}
        return Reply(Outcome.RSVP, _("No problem. No RSVP was made."))
    return carry_on(chat, now) if _take(chat, words, asked_for=missing(chat)) else None


def with_size(chat: Chat, size: int, now: datetime) -> Reply:
    """For a size that they did not type themselves, and so are told."""
    chat.rsvp["size"] = size
    step = carry_on(chat, now)
    counted = _("We make that %(party)s.") % {"party": facts.party(size)}
    return replace(step, reply=step.reply and f"{counted} {step.reply}")


def _take(chat: Chat, words: str, *, asked_for: str) -> bool:
    told = {
        "size": party.size_in(words, bare=asked_for == "size"),
        "name": introductions.name_in(words, bare=asked_for == "name"),
        "email": introductions.email_in(words),
    }
    chat.rsvp |= {part: value for part, value in told.items() if value}
    return any(told.values())


def missing(chat: Chat) -> str:
    needed = ("size", "name", "email") if chat.channel == WEB else ("size", "name")
    return next((part for part in needed if not chat.rsvp.get(part)), "")


def carry_on(chat: Chat, now: datetime) -> Reply:
    """Ask for the next thing or, with all of them known, make the RSVP."""
    event = Event.objects.counted().filter(pk=chat.rsvp["event"]).first()
    if event is None or (closed := facts.why_closed(event, now)):
        chat.rsvp = {}
        return Reply(Outcome.RSVP, closed if event else _("This event was cancelled."))
    try:
        with transaction.atomic():
            if size := chat.rsvp.get("size"):
                places.check(event, size, by=VISITOR, now=now)
            said = _asking_for(missing(chat)) or _make(chat, event, now)
    except Refused as refusal:
        if not chat.rsvp.pop(refusal.field, None):
            chat.rsvp = {}
        said = f"{refusal.reason} {_asking_for(missing(chat)) if chat.rsvp else ''}".strip()
    return Reply(Outcome.RSVP, said, event=event)


def _asking_for(part: str) -> str:
    return {
        "size": _("How many people are coming, counting you?"),
        "name": _("What name shall we put it under?"),
        "email": _("What is your email? We'll send a link to confirm."),
    }.get(part, "")


def _make(chat: Chat, event: Event, now: datetime) -> str:
    """Off the web, it is only ever for the address that wrote, and the RSVP's own message is the reply."""
    told = chat.rsvp
    who = {"event": event, "name": told["name"], "size": told["size"], "language": chat.language}
    if chat.channel not in (WEB, Channel.EMAIL):
        rsvps.book_proven(**who, channel=chat.channel, address=chat.address, by=VISITOR, now=now)
    elif LINKS_A_SENDER.allows(chat.sender):
        rsvps.begin(**who, email=told["email"] if chat.channel == WEB else chat.address, by=VISITOR, now=now)
    else:
        raise Refused(replies.too_many().reply)
    chat.rsvp = {}
    said = _("Nearly done. We've emailed a link to %(email)s. Open it to confirm your RSVP for %(party)s.")
    return said % {"email": told["email"], "party": facts.party(told["size"])} if chat.channel == WEB else ""
