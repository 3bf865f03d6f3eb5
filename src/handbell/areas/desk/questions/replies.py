"""What the desk can say, in the active language. Every fact in it is copied from a record."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _

from handbell.areas.desk.events import facts, queries
from handbell.areas.desk.models import Event, Question, SavedAnswer
from handbell.core import clock

Outcome, Source = Question.Outcome, Question.Source


class Offer(TypedDict):
    """One of the nearest: a saved answer, the opening hours, an event, or an RSVP to one."""

    label: str
    answer: NotRequired[int]
    event: NotRequired[int]
    hours: NotRequired[bool]
    rsvp: NotRequired[bool]


@dataclass(frozen=True)
class Reply:
    """Its fields are those of the Question on which it is stored."""

    outcome: str
    reply: str
    source: str = ""
    heading: str = ""
    link: str = ""
    link_label: str = ""
    offers: Sequence[Offer] = ()
    answer: SavedAnswer | None = None
    event: Event | None = None


def saved(answer: SavedAnswer, source: str = Source.SAVED) -> Reply:
    """Under its own question, so that a reader can see if it answers something else."""
    return Reply(Outcome.ANSWERED, answer.said, source, answer.heading, answer=answer)


def about_event(text: str, event: Event | None, path: str) -> Reply:
    label = _("See the event") if event else _("See our events")
    return Reply(Outcome.ANSWERED, text, Source.EVENT, link=path, link_label=label, event=event)


def all_about(event: Event, now: datetime) -> Reply:
    lines = (f"{label}: {value}" for label, value in facts.public(event, now))
    return about_event("\n".join(lines), event, event.path)


def nearest(offers: Sequence[Offer]) -> Reply:
    asking = _("Is it one of these?") if len(offers) > 1 else _("Is this what you mean?")
    return Reply(Outcome.OFFERED, asking, offers=offers)


def passed_on() -> Reply:
    return Reply(Outcome.PASSED, _("We have no answer ready for that, so it has gone to a person."))


def for_a_person() -> Reply:
    return Reply(Outcome.PASSED, _("That has gone to a person."))


def small_talk(text: str) -> Reply:
    return Reply(Outcome.CHAT, text)


def too_long(longest: int) -> Reply:
    said = _(
        "Sorry, that is too long for our automatic desk. Please ask again in %(most)s characters or fewer."
    )
    return Reply(Outcome.REFUSED, said % {"most": longest})


def too_many() -> Reply:
    said = _("Sorry, that is more than our automatic desk can take just now. Please ask again later.")
    return Reply(Outcome.REFUSED, said)


def current_answer(pk: int, now: datetime) -> SavedAnswer | None:
    return SavedAnswer.objects.current_on(clock.day_of(now)).filter(pk=pk).first()


def coming_event(pk: int, now: datetime) -> Event | None:
    return next((event for event in queries.coming(now) if event.pk == pk), None)
