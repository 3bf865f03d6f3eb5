"""Delivering the outbox: claim a message, send it outside any transaction, and record what came of it."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet

from handbell.channels import consent, readiness, reports, rerouting, trouble
from handbell.channels.transport import Outage, Transport, TryLater, Undeliverable
from handbell.core import clock, registry, tracing
from handbell.core.locking import write_lock
from handbell.core.models import Message, forget_organization, organization

log = logging.getLogger(__name__)
State = Message.State

# A message still marked as sending after this long was in the hands of a process that died.
CLAIM_LASTS = timedelta(seconds=30)
RETRY_SECONDS = (5, 15, 30, 60, 120, 300, 600)
GIVE_UP_AFTER = timedelta(days=3)


# For each channel, when its provider will take the next message, by the monotonic clock.
_free_at: dict[str, float] = {}


def deliver_due(keep_going: Callable[[], bool] = lambda: True) -> None:
    """Deal with every message that is due. While one provider has to be waited for, the others carry on."""
    transports: dict[str, Transport] = {}
    try:
        while keep_going() and _due().exists():
            resting = [channel for channel, free_at in _free_at.items() if free_at > time.monotonic()]
            if resting and not _due().exclude(channel__in=resting).exists():
                time.sleep(0.05)
            elif message := _claim(resting):
                _deliver(message, transports)
    finally:
        for transport in transports.values():
            transport.close()


def _due() -> QuerySet[Message]:
    forget_organization()
    due = Message.objects.filter(due_at__lte=clock.now())
    if organization().restored_from:  # A restore may end in the middle of the worker's round.
        return due.none()
    if not organization().paused:
        return due
    # A password link still goes during a pause, or nobody could get in to end it.
    return due.filter(Q(secret=True) | Q(emergency=True) | Q(kind__in=registry.through_a_pause()))


def _claim(resting: list[str]) -> Message | None:
    with write_lock():
        now, due = clock.now(), _due()
        _set_aside(due, now)
        ready = due.exclude(channel__in=resting).order_by("due_at", "pk")
        message = ready.filter(emergency=True).first() or ready.first()
        if message is None:
            return None
        if message.state == State.SENDING and not message.resend_after_crash:
            trouble.fail(message, "Handbell stopped while sending this, so it may or may not have gone.", now)
        elif message.attempts and consent.stopped_meanwhile(message):
            _update(message, state=State.WAITING)
            consent.call_off(Message.objects.filter(pk=message.pk), now)
        elif reason := readiness.why_held(message):
            if not rerouting.move(message, why=reason, now=now):
                _update(message, state=State.HELD, note=reason, due_at=None)
        else:
            _update(message, state=State.SENDING, attempts=message.attempts + 1, due_at=now + CLAIM_LASTS)
            return message
    return None


def _set_aside(due: QuerySet[Message], now: datetime) -> None:
    """Take out of `due` whatever must not really be sent now."""
    due.filter(stale_at__lte=now).update(
        state=State.DROPPED, note="It was too late to be of use.", due_at=None
    )
    if (morning := clock.after_quiet_hours(now)) > now:
        in_doubt = Q(state=State.SENDING, resend_after_crash=False)  # As waiting, it would go twice.
        due.filter(~in_doubt, any_hour=False).update(
            state=State.WAITING, note="It waits for quiet hours to end.", due_at=morning
        )
    if organization().practice:
        due.update(state=State.PRACTICE, note="", due_at=None, sent_at=now)


def _deliver(message: Message, transports: dict[str, Transport]) -> None:
    try:
        if message.channel not in transports:
            transports[message.channel] = readiness.transport_for(message.channel) or _gone()
        provider_id = _send(message, transports[message.channel])
    except Undeliverable as error:
        reports.refused(message, error, clock.now())
    except (TryLater, Outage) as error:
        if transport := transports.pop(message.channel, None):
            transport.close()
        _put_off(message, error)
    except Exception:
        log.exception("Message %s could not be sent", message.pk)
        _put_off(message, TryLater("Handbell met an error of its own. Its log has the details."))
    else:
        with write_lock():
            now = clock.now()
            _update(
                message,
                state=State.SENT,
                note="",
                due_at=None,
                sent_at=now,
                provider_id=provider_id,
                receipt="",
            )
            trouble.mended(message.channel, now)


def _send(message: Message, transport: Transport) -> str:
    gap = transport.gap
    try:
        with tracing.span(f"send {message.channel}", kind=message.kind, message=message.pk):
            return transport.send(message)
    finally:
        if gap:
            _free_at[message.channel] = time.monotonic() + gap


def _gone() -> Transport:
    raise Outage("Its settings were removed.")


def _put_off(message: Message, error: TryLater | Outage) -> None:
    with write_lock():
        now = clock.now()
        if message.attempts > len(RETRY_SECONDS) and now - message.created_at > GIVE_UP_AFTER:
            trouble.fail(message, str(error), now)
            return
        if isinstance(error, Outage) and error.cut_off and not message.resend_after_crash:
            trouble.fail(message, f"{error} So it may or may not have gone.", now)
            return
        wait = RETRY_SECONDS[min(message.attempts, len(RETRY_SECONDS)) - 1]
        again = now + timedelta(seconds=max(wait, error.wait if isinstance(error, Outage) else 0))
        _update(message, state=State.WAITING, note=str(error), due_at=again)
        if isinstance(error, Outage):
            # The rest would meet the same server, so they wait with it.
            behind = _due().filter(channel=message.channel, state=State.WAITING)
            behind.update(note=str(error), due_at=again, attempts=F("attempts") + 1)
            if error.needs_mending or error.wait > RETRY_SECONDS[-1] or message.attempts > len(RETRY_SECONDS):
                trouble.ring(message.channel, str(error), now)


def _update(message: Message, **values: object) -> None:
    for name, value in values.items():
        setattr(message, name, value)
    message.save(update_fields=list(values))
