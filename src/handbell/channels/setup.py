"""Connecting providers, and trying them out."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from datetime import datetime
from typing import Any

from handbell.channels import actions, connections, readiness, trouble, unread
from handbell.channels.models import Connection, Job, Provider
from handbell.channels.transport import Finding, Outage, TryLater, Undeliverable
from handbell.core import clock, decisions, outbox, trail
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Forbidden, Refused
from handbell.core.letters import Letter
from handbell.core.locking import write_lock
from handbell.core.models import Channel, Message, organization

CHANNELS = {Job.EMAIL: [Channel.EMAIL], Job.TEXTS: [Channel.SMS, Channel.WHATSAPP]}
# While these stay the same, it is the same account, and reading carries on where it left off.
IDENTITY = ("host", "username", "account_sid")


@action(Right.SETTINGS)
def connect(*, provider: str, jobs: Mapping[str, dict[str, Any] | None], by: Actor, now: datetime) -> None:
    """Give each job to this provider, with these settings. None takes the job from it."""
    for job, settings in jobs.items():
        old = Connection.objects.filter(job=job).first()
        if settings is not None:
            _replace(old, Connection(job=job, provider=provider, settings=settings), by, now)
        elif old and old.provider == provider:
            disconnect(job=job, by=by, now=now)


@action(Right.SETTINGS)
def disconnect(*, job: str, by: Actor, now: datetime) -> None:
    if old := Connection.objects.filter(job=job).first():
        trail.record(
            "{job} through {provider} was stopped.", job=Job(job).label, provider=str(old), by=by, at=now
        )
        decisions.clear(unread.key(job), now=now)
        old.delete()


def _replace(old: Connection | None, new: Connection, by: Actor, now: datetime) -> None:
    new.read_from = clock.real_now()
    if old:
        if all(old.settings.get(name) == new.settings.get(name) for name in IDENTITY):
            new.read_from, new.bookmark = old.read_from, old.bookmark
        old.delete()
    new.save()
    decisions.clear(unread.key(new.job), now=now)
    for channel in CHANNELS.get(Job(new.job), []):
        actions.requeue(trouble.stuck(channel).filter(state=Message.State.WAITING), now)
    trail.record(
        "{job} now goes through {provider}.", job=Job(new.job).label, provider=str(new), by=by, at=now
    )


def try_out(*, channel: str, to: str, by: Actor, now: datetime) -> list[Finding]:
    """Send a test at once if there is somewhere `to` send it, and look for whatever makes messages vanish."""
    if not by.may(Right.SETTINGS):
        raise Forbidden
    if organization().practice:
        raise Refused("Practice mode never sends.")
    sending = connections.carrying(channel)
    if sending is None:
        raise Refused("Choose a provider first.")
    mailbox = connections.doing(Job.MAILBOX) if channel == Channel.EMAIL else None
    findings = [_send_test(sending, channel, to, now)] if to else []
    for connection in filter(None, [mailbox, sending]):
        findings += check(connection)
    with write_lock():
        Connection.objects.filter(pk=sending.pk).update(findings=list(map(asdict, findings)), checked_at=now)
        Connection.objects.update(resting_until=None)
    return findings


def _send_test(connection: Connection, channel: str, to: str, now: datetime) -> Finding:
    said = "This is your test message. If you can read it, sending works."
    letter = Letter("A test from Handbell", paragraphs=[said], brief=said)
    message = outbox.unsaved(outbox.Kind("test"), letter, channel=channel, address=to, now=now)
    transport = readiness.client_of(connection)
    try:
        message.provider_id = transport.send(message)
    except (Outage, TryLater, Undeliverable) as error:
        return Finding("Sending", "mend", str(error))
    finally:
        transport.close()
    with write_lock():
        message.state, message.due_at, message.sent_at = Message.State.SENT, None, now
        message.save()
    taker = "The mail server" if connection.provider == Provider.SMTP else connection
    return Finding("Sending", "good", f"{taker} took a test message for {to}. Look for it there.")


def check(connection: Connection) -> Iterator[Finding]:
    try:
        yield from readiness.client_of(connection).check()
    except Outage as error:
        yield Finding("Replies" if connection.job == Job.MAILBOX else "Account", "mend", str(error))
