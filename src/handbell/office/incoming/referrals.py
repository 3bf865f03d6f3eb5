"""Passing a message to a person, in its sender's own words. One sender has one such question at a time."""

import hashlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import takewhile

from django.urls import reverse
from django.utils.text import Truncator

from handbell.core import decisions, due
from handbell.core.decisions import Option
from handbell.core.models import Decision, Message, Person
from handbell.core.registry import Matter
from handbell.language.answers import is_pleasantry, is_thanks
from handbell.office.incoming.context import Incoming, Route

SOON = timedelta(hours=24)
OPEN_FOR = timedelta(days=14)
MOST_QUOTED, MOST_KEPT, LONGEST_QUOTE = 3, 5, 500
# However fast one sender writes, the coordinators are told no more often than this.
RING_RESTS = timedelta(minutes=5)


def take_unreadable(incoming: Incoming) -> bool:
    if problem := incoming.arrival.problem:
        refer(
            incoming,
            why=f"Handbell did not act on it. {problem}",
            urgent=incoming.reading.concern == "danger",
        )
    return bool(problem)


def take_the_rest(incoming: Incoming) -> None:
    """Good manners need no answer, except that "OK" may answer what a coordinator asked in person."""
    text = incoming.arrival.words
    if incoming.prompt and (is_thanks(text) or (incoming.prompted and is_pleasantry(text))):
        incoming.took(Route.NOTED, "{sender} replied, and it needed no answer.")
    else:
        refer(incoming)


def mention_attachment(incoming: Incoming) -> None:
    """The words were dealt with, but a form or a photo beside them still needs a person."""
    route = incoming.arrival.route
    if incoming.arrival.has_files and route in (Route.ANSWER, Route.ASKED_BACK, Route.NOTED):
        where = "Twilio's log" if incoming.texted else "their conversation"
        refer(incoming, why=f"It came with an attachment, which is in {where}.")
        incoming.arrival.route = route


def refer(incoming: Incoming, *, why: str = "", urgent: bool = False) -> None:
    incoming.took(Route.PERSON, "{sender} wrote, and it was passed to a coordinator.")
    ring(
        key_for("message", incoming.message),
        incoming,
        title=f"{name_of(incoming)} wrote to you",
        context=[quote(incoming), why, caution(incoming)],
        options=[
            Option("I've dealt with it", "Takes this off Today."),
            Option("It needs no answer", "Takes this off Today. Nothing is sent."),
        ],
        otherwise="It stays in their conversation, unanswered.",
        urgent=urgent,
    )


def ring(
    key: str,
    incoming: Incoming,
    *,
    title: str,
    context: Sequence[str],
    options: Sequence[Option],
    otherwise: str,
    until: datetime | None = None,
    person: Person | None = None,
    urgent: bool = False,
    emergency: bool = False,
) -> None:
    """Each new message is new trouble, so it rings even if the last one was answered, or is still open.

    A question that has been sent is replaced, so that an answer to it can't settle words that it never held.
    """
    now, latest = incoming.now, incoming.now + OPEN_FOR
    ringing = Decision.objects.filter(key=key, state=Decision.State.OPEN).first()
    told = ringing and ringing.told_in.filter(pk__lt=incoming.message.pk).last()
    if ringing is None or told:
        decisions.clear(key, now=now, why="They have written again.")
    decision = decisions.ring(
        key,
        title=title,
        context=_with_earlier_words("\n".join(filter(None, context)), ringing),
        options=options,
        deadline=min(until, latest) if until and until > now else latest,
        otherwise=otherwise,
        link=reverse("conversation-of", args=[incoming.message.pk]),
        person=person or incoming.message.person,
        urgent=urgent or emergency or bool(ringing and ringing.urgent),
        emergency=emergency,
        now=now,
    )
    _rest(decision, now)


def _with_earlier_words(context: str, ringing: Decision | None) -> str:
    earlier = ringing.context.splitlines() if ringing else []
    lines = context.splitlines()
    quotes = [line for line in earlier if line.startswith("“") and line not in lines][-MOST_KEPT:]
    first = next((at for at, line in enumerate(lines) if line.startswith("“")), 0)
    return "\n".join([*lines[:first], *quotes, *lines[first:]])


def _rest(decision: Decision, now: datetime) -> None:
    told = Message.objects.filter(decisions__key=decision.key, created_at__gt=now - RING_RESTS).last()
    if told:
        due.put_off(decisions.TELL_JOB, decision, told.created_at + RING_RESTS)


def key_for(trouble: str, message: Message) -> str:
    return f"{trouble}:{hashlib.sha256(message.address.encode()).hexdigest()[:24]}"


def name_of(incoming: Incoming) -> str:
    return str(incoming.message.person or "Someone")


def quote(incoming: Incoming, *, after: Sequence[Route] = (Route.ASKED_BACK, Route.PERSON)) -> str:
    """Their words, after any just before that took one of these routes."""
    recent = takewhile(
        lambda each: each.route in after and each.message.created_at > incoming.now - OPEN_FOR,
        incoming.before.select_related("message").defer("original")[: MOST_QUOTED - 1],
    )
    said = [each.words or each.message.subject for each in (*reversed(list(recent)), incoming.arrival)]
    return "\n".join(f"“{Truncator(' '.join(text.split())).chars(LONGEST_QUOTE)}”" for text in said)


def caution(incoming: Incoming) -> str:
    if incoming.message.person is None:
        return f"It came from {incoming.message.address}." if incoming.message.address else ""
    if incoming.shared_phone:
        return "They share this phone, so it may be from someone else."
    return (
        ""
        if incoming.proven
        else "It is no reply to a message of yours, so only its From line says who wrote it."
    )


def any_soon(about: Sequence[Matter], now: datetime) -> bool:
    return any(matter.question.starts_at and matter.question.starts_at - now < SOON for matter in about)
