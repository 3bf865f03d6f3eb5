"""Approving a letter, and seeing it off. Only a person can, and no agent's tool may import this module."""

from datetime import datetime, timedelta

from handbell.areas.donors import queries
from handbell.areas.donors.letters import drafting, overtaking, steps
from handbell.areas.donors.models import DonorLetter
from handbell.core import clock, due, outbox
from handbell.core.access import RULES, Actor, Right, action
from handbell.core.errors import Forbidden, Refused
from handbell.core.letters import Letter
from handbell.core.models import Channel, Entry, Message

State = DonorLetter.State

KIND = outbox.Kind("donor letter", resend_after_crash=False)
FOLLOW_JOB = "donors.delivery"
WORTH_SENDING_FOR = timedelta(days=14)
LOOK_AGAIN = (timedelta(seconds=2), timedelta(hours=1))
_APPROVED = (State.SENDING, State.TO_PRINT, State.SENT)


@action(Right.DONORS)
def approve(
    *, letter: DonorLetter, version: int, edited: tuple[str, str] | None = None, by: Actor, now: datetime
) -> None:
    """Approve the version that was read, or the subject and text that the approver made of it."""
    if by.kind != Entry.ActorKind.PERSON or not by.may(Right.DECIDE):
        raise Forbidden("Only a person may approve a letter to a donor.")
    current = (letter.subject, letter.body)
    if letter.state in _APPROVED and (edited == current if edited else version == letter.version):
        return
    drafting.check_unchanged(letter, version)
    if why := overtaking.overtaken(letter, now)[0]:
        raise Refused(f"It was not sent. {why}")
    if edited and edited != current:
        drafting.reword(letter, subject=edited[0], body=edited[1], asking=False, by=by, now=now)
    if not letter.by_post:
        letter.message = _send(letter, now)
        due.schedule(FOLLOW_JOB, letter, now + LOOK_AGAIN[0])
    sentence = "Approved the {letter} to {person}, to go by {way}."
    way = "post" if letter.by_post else "email"
    steps.record(sentence, letter, by, now, way=way)
    steps.close(letter, State.TO_PRINT if letter.by_post else State.SENDING, now)


def _send(letter: DonorLetter, now: datetime) -> Message:
    """The approval stands for this one letter. It gives no consent to any other message."""
    address, words = (
        queries.working_email(letter.person),
        Letter(letter.subject, paragraphs=letter.body.split("\n\n")),
    )
    via, stale_at = (Channel.EMAIL, address), now + WORTH_SENDING_FOR
    sent = address and outbox.send(
        KIND, words, to=letter.person, via=via, topic=letter.key, stale_at=stale_at, now=now
    )
    if not sent:
        raise Refused(f"{letter.person} can't be reached by email now, so it was not sent.")
    return sent


@action(Right.DONORS)
def mark_posted(*, letter: DonorLetter, by: Actor, now: datetime) -> None:
    if letter.state == State.SENT:
        return
    if letter.state != State.TO_PRINT:
        raise Refused(
            f"This letter is not for the post: {letter.get_state_display().lower()}. {letter.note}".strip()
        )
    letter.sent_on = clock.day_of(now)
    steps.record("Posted the {letter} to {person}.", letter, by, now)
    steps.close(letter, State.SENT, now)


def follow(letter: DonorLetter, now: datetime) -> datetime | None:
    """Watch its message until a provider has taken it, or it is given up."""
    message = letter.message
    if letter.state != State.SENDING:
        return None
    if message and message.sent_at and message.receipt != Message.Receipt.BOUNCED:
        letter.sent_on, state = clock.day_of(message.sent_at), State.SENT
        sentence = "The {letter} to {person} was sent."
    elif message is None or message.sent_at or message.state == Message.State.DROPPED:
        letter.note, state = message.note if message else "", State.UNSENT
        sentence = "The {letter} to {person} was not delivered. {why}"
    else:
        return now + min(max(now - message.created_at, LOOK_AGAIN[0]), LOOK_AGAIN[1])
    steps.record(sentence, letter, RULES, now, why=letter.note)
    steps.close(letter, state, now)
    return None
