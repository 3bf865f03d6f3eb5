"""Acting on what a provider tells us, whether it called or we asked."""

from datetime import datetime

from handbell.channels import arrivals, reports, sorting
from handbell.channels.transport import Event, MailIn, Report, TextIn, Undeliverable
from handbell.core.models import Message


class TooSoon(Exception):
    """A report may have outrun the answer in which we learn its message's id. Offer it again."""


def take(event: Event, now: datetime) -> None:
    """Taking the same event again changes nothing."""
    match event:
        case TextIn():
            arrivals.receive_text(
                channel=event.channel,
                sender=event.sender,
                text=event.text,
                provider_id=event.provider_id,
                has_media=event.has_media,
                now=now - event.waited,
            )
        case MailIn() if sorting.is_our_own(event.raw):
            pass
        case MailIn() if message := sorting.unsubscribes_from(event.raw):
            reports.unsubscribed(message, now)
        case MailIn():
            arrivals.receive_mail(event.raw, provider_id=event.provider_id, now=now)
        case Report() if event.provider_id:
            _take_report(event, now)


def _take_report(report: Report, now: datetime) -> None:
    # Asked first, so that a message recorded between the two questions is not missed by both.
    sending = Message.objects.filter(state=Message.State.SENDING, due_at__gt=now).exists()
    message = Message.objects.filter(provider_id=report.provider_id).first()
    if message is None:
        if sending:
            raise TooSoon
    elif isinstance(report.outcome, Undeliverable):
        reports.bounced(message, report.outcome, now)
    elif report.outcome == "complained":
        reports.complained(message, now)
    else:
        reports.delivered(message)
