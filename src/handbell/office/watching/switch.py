"""Telemetry is off, and its libraries are not imported, until an endpoint is set."""

from contextlib import AbstractContextManager, nullcontext

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured


def telemetry() -> AbstractContextManager[None]:
    if not settings.HANDBELL_TELEMETRY:
        return nullcontext()
    try:
        from handbell.office.watching.telemetry import exporting
    except ImportError as error:
        raise ImproperlyConfigured(
            "OTEL_EXPORTER_OTLP_ENDPOINT needs Handbell's “telemetry” extra."
        ) from error
    return exporting()
