"""Sending traces and metrics by OpenTelemetry. Import this only once an endpoint is set."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version

from django.db import connection
from django.http import HttpRequest, HttpResponse
from opentelemetry.exporter.otlp.proto.http.metric_exporter import OTLPMetricExporter
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.metrics import CallbackOptions, Observation
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import StatusCode

from handbell.core import tracing
from handbell.core.models import forget_organization
from handbell.office.middleware import Handler
from handbell.office.watching.gauges import GAUGES, Gauge

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


@contextmanager
def exporting() -> Iterator[None]:
    """The providers are not made global, or Strands would send its own spans, with people's words in them."""
    ours = Resource.create({"service.name": "handbell", "service.version": version("handbell")})
    resource = ours.merge(OTELResourceDetector().detect())
    traces = TracerProvider(resource=resource)
    traces.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    tracing.install(traces.get_tracer("handbell"))
    metrics = MeterProvider([PeriodicExportingMetricReader(OTLPMetricExporter())], resource)
    meter = metrics.get_meter("handbell")
    for gauge in GAUGES:
        meter.create_observable_gauge(
            f"handbell.{gauge.name}", [partial(_observe, gauge)], gauge.unit, gauge.means
        )
    try:
        yield
    finally:
        tracing.install(None)
        traces.shutdown()
        metrics.shutdown()


def trace_requests(respond: Handler) -> Handler:
    """A span is named by its route, since a path may hold a token."""

    def handle(request: HttpRequest) -> HttpResponse:
        method = str(request.method) if request.method in METHODS else "_OTHER"
        with tracing.span(method) as span:
            response = respond(request)
            if span:
                span.set_attributes(
                    {"http.request.method": method, "http.response.status_code": response.status_code}
                )
                if match := request.resolver_match:
                    span.update_name(f"{method} /{match.route}")
                    span.set_attribute("http.route", f"/{match.route}")
                if response.status_code >= 500:
                    span.set_status(StatusCode.ERROR)
        return response

    return handle


def _observe(gauge: Gauge, options: CallbackOptions) -> list[Observation]:
    connection.close_if_unusable_or_obsolete()
    forget_organization()
    value = gauge.read()
    return [] if value is None else [Observation(value)]
