"""When messages can't go: one Decision for a channel, however many they are."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.urls import reverse

from handbell.core import decisions, trail, words
from handbell.core.access import RULES
from handbell.core.decisions import Option
from handbell.core.models import Channel, Decision, Message

State = Message.State


def key(channel: str) -> str:
    return f"{channel}:failing"


def stuck(channel: str) -> QuerySet[Message]:
    """Those that failed, or that are waiting for another try."""
    return Message.objects.filter(
        Q(state=State.FAILED) | Q(state=State.WAITING, attempts__gt=0), channel=channel
    )


def fail(message: Message, reason: str, now: datetime) -> None:
    message.state, message.note, message.due_at = State.FAILED, reason, None
    message.save(update_fields=["state", "note", "due_at"])
    sentence = (
        "A message to {person} could not be delivered."
        if message.person
        else "A message could not be delivered."
    )
    trail.record(sentence, person=message.person or [], words=reason, by=RULES, at=now)
    if Decision.objects.filter(
        key=key(message.channel), trouble_lasts=True, state=Decision.State.LAPSED
    ).exists():
        decisions.clear(key(message.channel), now=now)
    ring(message.channel, reason, now)


def ring(channel: str, reason: str, now: datetime) -> None:
    arguments = {"channel": channel}
    in_doubt = stuck(channel).filter(note__contains="may or may not have gone").count()
    twice = f" {words.count(in_doubt, 'message')} may then arrive twice." if in_doubt else ""
    decisions.ring(
        key(channel),
        title=f"{words.count(stuck(channel).count(), 'message')} could not be sent by {Channel(channel).noun}",
        context=f"{reason.rstrip('.')}. If an address or a setting is wrong, mend it first.",
        options=[
            Option("Try again", f"Sends those that are still of use.{twice}", "messages.retry", arguments),
            Option("Give up on them", "They are dropped, and never sent.", "messages.give_up", arguments),
        ],
        deadline=now + timedelta(days=7),
        otherwise="They stay on the Messages page.",
        link=f"{reverse('messages')}?show=unsent",
        urgent=True,
        now=now,
    )


def mended(channel: str, now: datetime) -> None:
    if decisions.lasts(key(channel)) and not stuck(channel).exists():
        decisions.clear(key(channel), now=now, why="They have all gone.")
