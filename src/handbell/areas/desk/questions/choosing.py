"""What to say to one question, from the surest source down. It writes nothing."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from django.utils.translation import gettext as _

from handbell.areas.desk.events import answers as event_answers
from handbell.areas.desk.events import facts, queries
from handbell.areas.desk.hours import answers as hours
from handbell.areas.desk.models import Event, Opening, Question, SavedAnswer
from handbell.areas.desk.questions import leads, reading, replies
from handbell.areas.desk.questions.replies import Offer, Outcome, Reply, Source
from handbell.areas.desk.rules import picks
from handbell.language.questions.match import Match
from handbell.language.questions.wording import gist, leans_back

MOST_OFFERED = 3
# Below the first, the nearest answer is too far off to offer. Below the second, the rest are.
WORTH_OFFERING, WORTH_LISTING = 0.1, 0.003
# After an event, "When do doors open?" is not about our own hours.
_OF_AN_EVENT = frozenset({"it", "doors", "door"})
VARIES = {
    "parking",
    "address",
    "entrance",
    "transit",
    "hours",
    "cost",
    "tickets",
    "event_when",
    "event_where",
}


@dataclass
class Asked:
    words: str
    match: Match
    now: datetime
    before: Question | None = None  # The last thing that the desk answered in this conversation.
    subject: int | None = None  # The event last spoken of.

    @cached_property
    def about_events(self) -> event_answers.Reply | None:
        about_us = self.match.topic == "address" and "you" in gist(self.words).split()
        return event_answers.answer(self.words, subject=None if about_us else self.subject, now=self.now)

    @property
    def event(self) -> Event | None:
        return self.about_events.event if self.about_events else None

    @property
    def follows_an_answer(self) -> bool:
        return bool(self.before and self.before.answer_id) and leans_back(self.words)


def reply_to(asked: Asked) -> Reply:
    steps = (_manners, _plainly_of_an_event, _plainly_of_hours, _saved, _by_topic, _nearest)
    return next(filter(None, (step(asked) for step in steps)), None) or replies.passed_on()


def _manners(asked: Asked) -> Reply | None:
    if picks.is_thanks(asked.words):
        return replies.small_talk(_("You're welcome."))
    brief = len(asked.words.split()) <= 8
    says_nothing = not any(map(str.isalpha, asked.words)) or picks.number_in(asked.words, 1) is not None
    if says_nothing or (asked.match.topic == "greeting" and brief):
        return replies.small_talk(_("What would you like to know?"))
    return None


def _plainly_of_an_event(asked: Asked) -> Reply | None:
    found = asked.about_events
    if not found or not found.text:
        return None
    if found.wants_rsvp and (found.sure or found.size or asked.match.topic == "rsvp"):
        return Reply(Outcome.RSVP, found.text, event=found.event)
    plain = found.sure or (asked.match.topic == "whats_on" and not asked.match.sure)
    return replies.about_event(found.text, found.event, found.path) if plain else None


def _plainly_of_hours(asked: Asked) -> Reply | None:
    if asked.subject and not _OF_AN_EVENT.isdisjoint(gist(asked.words).split()):
        return None
    following = asked.before is not None and asked.before.source == Source.HOURS
    text = hours.answer(asked.words, following=following, now=asked.now)
    return Reply(Outcome.ANSWERED, text, Source.HOURS) if text else None


def _saved(asked: Asked) -> Reply | None:
    answer = replies.current_answer(asked.match.sure, asked.now) if asked.match.sure else None
    if answer is None or _may_be_of_something_else(asked, answer):
        return None
    reply, lead = replace(replies.saved(answer), event=asked.event), leads.lead_for(asked.match.topic)
    return replace(reply, link=lead.link, link_label=lead.label) if lead else reply


def _may_be_of_something_else(asked: Asked, answer: SavedAnswer) -> bool:
    """Our own parking or prices need not be those of the event or the hall that they are asking about."""
    of_an_event = asked.event is not None and gist(asked.event.title) not in gist(answer.question)
    return (of_an_event or asked.follows_an_answer) and reading.match(
        answer.question, asked.now
    ).topic in VARIES


def _by_topic(asked: Asked) -> Reply | None:
    if asked.follows_an_answer:
        return None
    if lead := leads.lead_for(asked.match.topic):
        said = _("This page is the place to start.")
        return Reply(Outcome.ANSWERED, said, Source.PAGE, link=lead.link, link_label=lead.label)
    if asked.match.topic == "hours" and not asked.event and Opening.objects.exists():
        return replies.nearest([Offer(label=_("Our opening hours"), hours=True)])
    if asked.match.topic == "rsvp" and (open_events := _open_to_rsvps(asked)):
        return replies.nearest([rsvp_offer(event) for event in open_events[:MOST_OFFERED]])
    return None


def _open_to_rsvps(asked: Asked) -> list[Event]:
    events = [asked.event] if asked.event else queries.coming(asked.now)
    return [event for event in events if not facts.why_closed(event, asked.now)]


def rsvp_offer(event: Event) -> Offer:
    return Offer(label=_("RSVP to %(event)s") % {"event": event}, event=event.pk, rsvp=True)


def _nearest(asked: Asked) -> Reply | None:
    offers = _event_offers(asked)
    matches = [asked.match]
    if asked.before and asked.follows_an_answer:
        matches.insert(0, reading.match(f"{asked.before.heading} {asked.words}", asked.now))
    offers += [offer for match in matches for offer in _offers(match)]
    distinct = list({offer["label"]: offer for offer in offers}.values())
    return replace(replies.nearest(distinct[:MOST_OFFERED]), event=asked.event) if distinct else None


def _event_offers(asked: Asked) -> list[Offer]:
    found, event = asked.about_events, asked.event
    if not (found and event):
        return []
    if found.wants_rsvp:
        return [rsvp_offer(event)]
    return [Offer(label=str(event), event=event.pk)] if found.text or event.about else []


def _offers(match: Match) -> list[Offer]:
    nearest = reading.nearest_answers(match, least=WORTH_LISTING) if match.at_least(WORTH_OFFERING) else []
    return [Offer(label=each.heading, answer=each.pk) for each in nearest]
