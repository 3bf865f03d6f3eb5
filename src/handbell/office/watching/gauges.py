"""The metrics. Each is read from the database, so every process gives the same, and a restart loses nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.db.models import Sum

from handbell.agents import engine
from handbell.agents.models import Usage
from handbell.core import clock, decisions, jobs, registry
from handbell.core.figures import Period
from handbell.core.models import Message, organization
from handbell.office.keeping.models import backups

State = Message.State


@dataclass(frozen=True)
class Gauge:
    name: str
    unit: str
    means: str
    read: Callable[[], float | None]


def _today() -> Period:
    day = clock.day_of(clock.now())
    return Period(day, day)


def _figure(key: str) -> float | None:
    """As in the reports. None if its area is off."""
    area = next((area for area in registry.areas() if area.name == key.partition(".")[0]), None)
    figures = area.figures(clock.now()) if area and area.figures else []
    return next((float(figure.total(_today()) or 0) for figure in figures if figure.key == key), None)


def _messages(*states: str) -> int:
    return Message.objects.filter(state__in=states).count()


def _messages_today(state: str, when: str) -> int:
    return Message.objects.filter(state=state, **{f"{when}__gte": _today().since}).count()


def _lag() -> float:
    oldest = jobs.overdue().first()
    return (clock.now() - oldest.at).total_seconds() if oldest else 0


def _since(moment: datetime | None) -> float | None:
    return (clock.real_now() - moment).total_seconds() if moment else None


def _model_calls() -> int:
    return Usage.objects.filter(day=engine.today()).aggregate(calls=Sum("calls"))["calls"] or 0


GAUGES = [
    Gauge("shifts.held", "{shift}", "Shifts held today", partial(_figure, "shifts.held")),
    Gauge("shifts.no_shows", "{person}", "No-shows found today", partial(_figure, "shifts.no-shows")),
    Gauge("shifts.recovered", "{person}", "No-shows replaced today", partial(_figure, "shifts.recovered")),
    Gauge("shifts.hours", "h", "Hours given today", partial(_figure, "shifts.hours")),
    Gauge("messages.sent", "{message}", "Sent today", partial(_messages_today, State.SENT, "sent_at")),
    Gauge(
        "messages.received",
        "{message}",
        "Received today",
        partial(_messages_today, State.RECEIVED, "created_at"),
    ),
    Gauge("messages.waiting", "{message}", "Waiting or held", partial(_messages, State.WAITING, State.HELD)),
    Gauge("messages.failed", "{message}", "Failed, and not yet dealt with", partial(_messages, State.FAILED)),
    Gauge(
        "decisions.open", "{decision}", "Awaiting a coordinator", lambda: decisions.open_decisions().count()
    ),
    Gauge("worker.lag", "s", "How late the most overdue job is", _lag),
    Gauge("worker.silence", "s", "Since a worker last ran", lambda: _since(organization().worker_seen_at)),
    Gauge("backup.age", "s", "Since a copy last left the machine", lambda: _since(backups().left_at)),
    Gauge("model.calls", "{call}", "Calls to the language model today", _model_calls),
    Gauge("model.tokens", "{token}", "Tokens spent today", engine.spent_today),
]
