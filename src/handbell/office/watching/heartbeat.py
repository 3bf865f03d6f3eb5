"""Telling an outside monitor that the worker is alive. The monitor raises the alarm when this stops."""

import logging

from django.conf import settings

from handbell.channels.providers import https
from handbell.channels.transport import Outage

log = logging.getLogger(__name__)

EVERY_SECONDS = 60


def send() -> None:
    if settings.HANDBELL_HEARTBEAT_URL:
        try:
            https.ping("The heartbeat's monitor", settings.HANDBELL_HEARTBEAT_URL)
        except Outage as outage:
            log.warning("%s", str(outage))
