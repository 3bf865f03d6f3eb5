"""A report's figures, for programs."""

from datetime import date
from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema

from handbell.core import clock
from handbell.core.api import calling
from handbell.core.errors import Refused
from handbell.office.reports import report
from handbell.office.reports.forms import DatesForm
from handbell.office.reports.readings import Reading

router = Router(tags=["Reports"])


class FigureOut(Schema):
    key: str
    area: str
    label: str
    value: float | None
    before: float | None
    unit: str
    text: str
    means: str


class ReportOut(Schema):
    first_day: date
    last_day: date
    figures: list[FigureOut]


@router.get("report", response=ReportOut)
def read_report(request: HttpRequest, first_day: date, last_day: date) -> dict[str, Any]:
    """Both days are included, and days that have not come are left off."""
    by, now = calling(request)["by"], clock.now()
    form = DatesForm({"first_day": first_day, "last_day": last_day}, today=clock.day_of(now))
    for field, errors in form.errors.items():
        raise Refused(str(errors[0]), field=field)
    sections = report.sections(form.dates(), reader=by, now=now)
    figures = [_described(reading, section.title) for section in sections for reading in section.readings]
    return vars(form.dates().counted) | {"figures": figures}


def _described(reading: Reading, area: str) -> dict[str, object]:
    figure = reading.figure
    named = {"key": figure.key, "area": area, "label": figure.label, "means": figure.means}
    return named | {
        "value": reading.total,
        "before": reading.before,
        "unit": figure.unit.name,
        "text": reading.said,
    }
