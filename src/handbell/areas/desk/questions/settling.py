"""What becomes of a question after the first reply: a pick from the nearest, or a person after all."""

from dataclasses import replace
from datetime import datetime

from django.utils import translation
from django.utils.translation import gettext as _

from handbell.areas.desk.hours import answers as hours
from handbell.areas.desk.models import Chat, Question
from handbell.areas.desk.questions import referrals, replies, rsvp_chat
from handbell.areas.desk.questions.replies import Offer, Outcome, Reply, Source
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Refused


@action(Right.PUBLIC)
def press(*, chat: Chat, question: Question, number: int, by: Actor, now: datetime) -> Question:
    """A button under a reply: an offer, counted from 1, or 0 for a person. Pressing twice does nothing more."""
    with translation.override(chat.language):
        if question.chat_id != chat.pk or not 0 <= number <= len(question.offers):
            raise Refused(_("That is no longer on offer. Please ask again."))
        if question.outcome == Outcome.OFFERED or (question.outcome == Outcome.ANSWERED and not number):
            pick(question, chat, number, now)
    chat.save()
    return question


def pick(question: Question, chat: Chat, number: int, now: datetime) -> Question:
    taken = number and take(question, chat, question.offers[number - 1], Source.PICKED, now)
    return question if taken else pass_on(question, chat, now)


def take(question: Question, chat: Chat, offer: Offer, source: str, now: datetime) -> bool:
    """Answer with what was offered, unless that has ended since."""
    if answer := replies.current_answer(offer.get("answer", 0), now):
        question.to_confirm = True
        _restate(question, replace(replies.saved(answer, source), event=question.event))
    elif offer.get("hours") and (text := hours.tell("", now)):
        _restate(question, Reply(Outcome.ANSWERED, text, Source.HOURS))
    elif event := replies.coming_event(offer.get("event", 0), now):
        rsvp = offer.get("rsvp")
        _restate(
            question,
            rsvp_chat.begin(chat, event, question.words, now) if rsvp else replies.all_about(event, now),
        )
    else:
        return False
    return True


def pass_on(question: Question, chat: Chat, now: datetime) -> Question:
    question.to_confirm = False
    _restate(question, replace(replies.for_a_person(), answer=question.answer, event=question.event))
    refer(question, chat, now)
    return question


def refer(question: Question, chat: Chat, now: datetime) -> None:
    if not referrals.refer(question, chat, now):
        _restate(question, replies.too_many())


def _restate(question: Question, reply: Reply) -> None:
    for field, value in vars(reply).items():
        setattr(question, field, value)
    question.save()
