"""The files that came with a received message."""

from handbell.channels import connections, readiness
from handbell.channels.models import Provider
from handbell.core.models import Arrival
from handbell.language.mail import parse_mail


def files_with(arrival: Arrival) -> list[bytes]:
    """A text's are still with its provider, so this may raise Outage, and is never called under the write lock."""
    if arrival.media_id:
        connection = connections.carrying(arrival.message.channel)
        is_twilio = connection and connection.provider == Provider.TWILIO
        return (
            list(readiness.client_of(connection).media(arrival.media_id)) if connection and is_twilio else []
        )
    attachments = parse_mail(bytes(arrival.original)).attachments
    return [each.content for each in attachments if not each.is_trimming]
