"""What a guest's link shows, and what their yes, no or "make that four" means."""

from dataclasses import replace
from datetime import datetime
from functools import partial

from django.utils.translation import gettext as _

from handbell.areas.desk.events import facts, places, queries
from handbell.areas.desk.models import Rsvp
from handbell.areas.desk.rules import event_names, resizing
from handbell.core import words
from handbell.core.access import Actor
from handbell.core.errors import Refused
from handbell.core.models import Ask
from handbell.core.registry import Matter, Question

State = Rsvp.State


def describe(rsvp: Rsvp, now: datetime) -> Question:
    event, name = rsvp.event, {"name": rsvp.person.first_name}
    question = Question(facts.why_off(event, now), facts.for_guest(rsvp), starts_at=event.starts_at)
    if question.title:
        return question
    if rsvp.is_active:
        question = replace(question, amend=partial(_amend, rsvp))
    if rsvp.state == State.GOING:
        title = _("You're confirmed. Thank you, %(name)s!") % name
        return replace(question, title=title, no=_("Cancel my RSVP"), agreed=True)
    if rsvp.state == State.OFFERED:
        title, deadline = (
            _("There is room for you now, %(name)s") % name,
            queries.offers_to(rsvp).latest("pk").deadline,
        )
        held = _("Would you still like to come? We'll keep it for you until %(time)s.") % {
            "time": words.when(deadline)
        }
        return replace(
            question, title=title, standing=held, yes=_("Yes, I'll be there"), no=_("No, not this time")
        )
    if rsvp.state == State.WAITING:
        standing = _("We'll write if places open up. Please don't come unless we do.")
        return replace(
            question, title=_("You're on the waiting list"), standing=standing, no=_("Leave the waiting list")
        )
    again = "" if rsvp.state == State.REMOVED or facts.why_closed(event, now) else _("I can come after all")
    title = _("The offer has run out") if rsvp.state == State.LAPSED else _("Your RSVP is cancelled")
    return replace(question, title=title, standing=_("We won't expect you this time."), yes=again)


def answer(rsvp: Rsvp, *, yes: bool, by: Actor, now: datetime) -> None:
    (places.accept if yes else places.cancel)(rsvp=rsvp, by=by, now=now)


def describe_offer(ask: Ask, now: datetime) -> Question:
    if (rsvp := _offered(ask)) is None:
        return Question(_("The offer has run out"))
    question = describe(rsvp, now)
    return replace(question, yes="") if _is_spent(ask, rsvp) else question


def answer_offer(ask: Ask, *, yes: bool, by: Actor, now: datetime) -> None:
    rsvp = _offered(ask)
    if rsvp is None or (yes and _is_spent(ask, rsvp)):
        raise Refused(_("This place has been given up, so it can't be taken back here."))
    answer(rsvp, yes=yes, by=by, now=now)


def _offered(ask: Ask) -> Rsvp | None:
    return (
        Rsvp.objects.filter(pk=ask.subject_id, person=ask.person_id).select_related("event", "person").first()
    )


def _is_spent(ask: Ask, rsvp: Rsvp) -> bool:
    """The offer was taken, and its places were then given up."""
    return ask.state == Ask.State.YES and not rsvp.is_active


def matter(topic: str, now: datetime) -> Matter | None:
    """What a reply to a confirmation, a reminder or news is about."""
    if (rsvp := queries.rsvp_of(topic)) is None:
        return None
    return Matter(topic, rsvp.person, describe(rsvp, now), partial(answer, rsvp), chatty=True)


def _amend(rsvp: Rsvp, *, words: str, by: Actor, now: datetime) -> str | None:
    wish = resizing.read(words, size=rsvp.size)
    if wish is None or _names_another_event(rsvp, words, now):
        return None
    if wish.size is None:
        asking = _(
            "We have you down for %(party)s. How many are coming now? Reply with the number, or NO if nobody is."
        )
        raise Refused(asking % {"party": facts.party(rsvp.size)})
    if wish.size:
        places.resize(rsvp=rsvp, size=wish.size, by=by, now=now)
    else:
        places.cancel(rsvp=rsvp, by=by, now=now)
    return wish.rest


def _names_another_event(rsvp: Rsvp, text: str, now: datetime) -> bool:
    named = event_names.named_in(text, {event.title for event in queries.coming(now)}).titles
    return bool(named) and rsvp.event.title not in named
