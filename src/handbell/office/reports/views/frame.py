"""What the pages of a report share."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from handbell.core import clock
from handbell.core.figures import Period
from handbell.office.reports import dates
from handbell.office.reports.forms import DatesForm
from handbell.sheets.writing import CONTENT_TYPES


def dated(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view is given the dates in the address. If they can't be used, the form that asks for them says why."""

    @wraps(view)
    def opened(request: HttpRequest, **arguments: Any) -> HttpResponse:
        form = DatesForm(request.GET, today=clock.day_of(clock.now()))
        if form.is_valid():
            return view(request, form.dates(), **arguments)
        return render(request, "reports/report.html", {"form": form, "tabs": tabs(form.today)})

    return opened


def tabs(day: date, current: str = "") -> Iterator[tuple[str, str, bool]]:
    for kind, whole in dates.WHOLES.items():
        yield kind.title(), dates.address(whole(day)), kind == current


def as_download(content: bytes, name: str, period: Period, extension: str = "xlsx") -> HttpResponse:
    disposition = f'attachment; filename="{name}-{period.first_day}-to-{period.last_day}.{extension}"'
    return HttpResponse(content, CONTENT_TYPES.get(extension), headers={"Content-Disposition": disposition})
