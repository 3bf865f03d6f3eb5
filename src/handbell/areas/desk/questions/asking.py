"""A turn of conversation at the desk. The page, the widget, messages and the API all come through here."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import takewhile

from django.utils import translation
from django.utils.translation import gettext as _

from handbell.areas.desk.events import answers as event_answers
from handbell.areas.desk.models import Chat, Question
from handbell.areas.desk.questions import (
    agent,
    alarms,
    choosing,
    floods,
    reading,
    referrals,
    replies,
    rsvp_chat,
    settling,
)
from handbell.areas.desk.questions.reading import Reading
from handbell.areas.desk.questions.replies import Outcome, Reply
from handbell.areas.desk.rules import picks
from handbell.core import due
from handbell.core.access import Actor, Right, action
from handbell.language.questions.match import Match
from handbell.language.questions.wording import is_question, language_of

FORGET_JOB = "desk.forget"
KEPT_FOR = timedelta(days=90)
# After this, a message starts a new subject.
MEMORY = timedelta(days=2)


@dataclass(frozen=True)
class Turn:
    chat: Chat  # Unsaved, if this is the first.
    heard: Reading
    subject: int | None = None  # An event that they are known to be writing about.


@action(Right.PUBLIC)
def ask(*, turn: Turn, by: Actor, now: datetime) -> list[Question]:
    """Returns what was made of it, with the replies. In a flood, those are not stored."""
    chat = turn.chat
    if chat.pk:
        chat.refresh_from_db(fields=["rsvp", "address", "unproven_address", "proof"])
    if not chat.rsvp:  # A name is no sign of a language.
        chat.language = language_of(turn.heard.words) or chat.language
    with translation.override(chat.language):
        flooding = floods.is_flooding(chat, by=by, now=now)
        asked = [_in_a_flood(turn, now)] if flooding else list(_answer(turn, now))
    if chat.pk:
        chat.save()
        due.schedule(FORGET_JOB, chat, now + KEPT_FOR)
    return asked


def forget(chat: Chat, now: datetime) -> None:
    """The questions stay, without their words, so that the figures stay true."""
    referrals.withdraw(chat.questions.all(), why="It is months old.", now=now)
    chat.questions.filter(outcome=Outcome.RSVP).update(reply="")
    chat.questions.update(words="", to_confirm=False)
    chat.delete()


def latest(chat: Chat, now: datetime) -> list[Question]:
    """Newest first."""
    return list(chat.questions.filter(asked_at__gt=now - MEMORY).order_by("-pk")[:10]) if chat.pk else []


def _in_a_flood(turn: Turn, now: datetime) -> Question:
    """What they lately passed on is taken back, so that a flood rings nobody. Danger is still heard."""
    lately = floods.lately_from(turn.chat, floods.BURST, now)
    if turn.heard.alarming:
        return (
            _alarm(turn, now)
            if not lately.filter(outcome=Outcome.ALARM)
            else Question(**vars(alarms.reply()))
        )
    if floods.was_told(turn.chat, now):
        return Question(**vars(replies.too_many()))
    passed, why = lately.filter(outcome=Outcome.PASSED), "It was part of a flood."
    referrals.withdraw(passed.filter(chat=turn.chat.pk or 0), why=why, now=now)
    referrals.hush(passed, why=why, now=now)  # Others on the network may be waiting in good faith.
    return _note(turn, "", replies.too_many(), now, topic=floods.TOPIC)


def _answer(turn: Turn, now: datetime) -> Iterator[Question]:
    heard, before = turn.heard, latest(turn.chat, now)
    if not before:
        turn.chat.rsvp = {}
    if heard.alarming:
        yield _alarm(turn, now)
    elif not heard.parts:
        yield _note(turn, "", replies.too_long(reading.LONGEST), now)
    elif question := _carries_on(turn, before, now):
        yield question
    else:
        # In "Where do I park? When is the supper?", both are about the supper.
        named = event_answers.answer(heard.words, now=now) if len(heard.parts) > 1 else None
        turn = replace(turn, subject=named.event.pk) if named and named.event else turn
        for words, match in heard.parts:
            yield _answer_one(turn, words, match, now)


def _alarm(turn: Turn, now: datetime) -> Question:
    question = _note(turn, turn.heard.words, alarms.reply(), now)
    alarms.ring(question, turn.chat, now)
    return question


def _carries_on(turn: Turn, before: list[Question], now: datetime) -> Question | None:
    """Takes up what the desk last asked or offered, if these words answer that."""
    chat, words = turn.chat, turn.heard.words
    last = next((each for each in before if each.outcome in Question.REAL), None)
    if picks.wants_a_person(words) or (turn.heard.parts[0][1].topic == "person" and len(words.split()) <= 10):
        if last and not last.referral_id:
            return settling.pass_on(last, chat, now)
        said = _("A person has your question.") if last else _("Of course. What would you like to ask?")
        return _note(turn, words, replies.small_talk(said), now, topic="" if last else "person")
    if chat.rsvp and not (is_question(words) and turn.heard.parts[0][1].topic not in ("", "rsvp")):
        if step := rsvp_chat.hear(chat, words, now):
            return _note(turn, words, step, now)
        if not is_question(words):
            agent.read_rsvp(chat, words, now)
            return _note(turn, words, rsvp_chat.carry_on(chat, now), now)
    if (
        last
        and last.outcome == Outcome.OFFERED
        and (number := picks.number_in(words, len(last.offers))) is not None
    ):
        return settling.pick(last, chat, number, now)
    return None


def _answer_one(turn: Turn, words: str, match: Match, now: datetime) -> Question:
    before = latest(turn.chat, now)
    last = next((each for each in before if each.outcome != Outcome.CHAT), None)
    asked = choosing.Asked(words, match, now, last, turn.subject or _subject(before))
    for_a_person = turn.heard.complains or (before and before[0].topic == "person")
    reply = replies.for_a_person() if for_a_person else choosing.reply_to(asked)
    if reply.outcome == Outcome.RSVP and reply.event:
        reply = rsvp_chat.begin(turn.chat, reply.event, words, now)
    question = _note(turn, words, reply, now, topic=match.topic)
    if reply.outcome == Outcome.PASSED:
        settling.refer(question, turn.chat, now)
    if question.outcome in (Outcome.OFFERED, Outcome.PASSED) and not for_a_person:
        agent.consider(question, match, now)
    return question


def _subject(before: list[Question]) -> int | None:
    """An event stays the subject through an aside or two, but not once they ask about our own hours."""
    since = takewhile(lambda each: each.source != Question.Source.HOURS, before[:3])
    return next((each.event_id for each in since if each.event_id), None)


def _note(turn: Turn, words: str, reply: Reply, now: datetime, *, topic: str = "") -> Question:
    chat = turn.chat
    if not chat.pk:
        chat.save()
    said = {"channel": chat.channel, "words": words, "topic": topic, "asked_at": now, "person": chat.person}
    return chat.questions.create(**said, **vars(reply))
