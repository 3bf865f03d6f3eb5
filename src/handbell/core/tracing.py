"""Spans, for an operator who collects traces. Until the office installs a tracer, they do nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opentelemetry.trace import Span, Tracer

_tracer: "Tracer | None" = None


def install(tracer: "Tracer | None") -> None:
    global _tracer
    _tracer = tracer


@contextmanager
def span(name: str, **attributes: str | int) -> "Iterator[Span | None]":
    """Give it kinds and ids, never an address or anyone's words. Of an error, it keeps only the type."""
    if _tracer is None:
        yield None
        return
    from opentelemetry.trace import StatusCode

    named = {f"handbell.{key}": value for key, value in attributes.items()}
    with _tracer.start_as_current_span(
        name, attributes=named, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield current
        except Exception as error:
            current.set_attribute("error.type", type(error).__name__)
            current.set_status(StatusCode.ERROR)
            raise
