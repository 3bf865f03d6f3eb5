"""The hours report, and hours outside shifts."""

from datetime import date

from dateutil.relativedelta import relativedelta
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from handbell.areas.shifts.actions import hours as actions
from handbell.areas.shifts.forms.volunteers import HoursForm, RecordForm, ReportForm
from handbell.areas.shifts.models import Attendance, Program
from handbell.areas.shifts.turnout import hours
from handbell.areas.shifts.turnout.hours import Total
from handbell.core import clock, words
from handbell.core.figures import Period
from handbell.core.models import Person
from handbell.core.web import (
    acting,
    acting_as,
    bound,
    form_page,
    own_form_page,
    own_page,
    page_of,
    refusals_on,
)
from handbell.sheets import writing
from handbell.ui.forms import Form


def report(request: HttpRequest) -> HttpResponse:
    now = clock.now()
    periods = _usual_periods(clock.day_of(now))
    form = HoursForm(request.GET, default=periods[0][1])
    context = {"form": form, "periods": periods}
    if not form.is_valid():
        return render(request, "shifts/hours.html", context)
    worked = hours.worked_in(form.period(), now)
    if program := form.cleaned_data["program"]:
        worked = worked.filter(program=program)
    by_person = hours.totals(worked, "person")
    if "download" in request.GET:
        return _download(by_person, form.period())
    page, by_program = page_of(by_person, request, size=25), hours.totals(worked, "program")
    people = Person.objects.in_bulk([total.id for total in page.rows])
    programs = Program.objects.in_bulk([total.id for total in by_program])
    figures = {
        "period": form.period(),
        "page": page,
        "minutes": sum(total.minutes for total in by_program),
        "volunteers": len(by_person),
        "by_person": [(people[total.id], total) for total in page.rows],
        "by_program": [(programs[total.id], total) for total in by_program],
    }
    return render(request, "shifts/hours.html", context | figures)


def _usual_periods(today: date) -> list[tuple[str, Period]]:
    month, year = Period.month_of(today), Period.year_of(today)
    return [
        ("12 months", Period(today - relativedelta(years=1, days=-1), today)),
        ("This month", month.up_to(today)),
        ("Last month", month.shifted(-1)),
        ("This year", year.up_to(today)),
        ("Last year", year.shifted(-1)),
    ]


def _download(by_person: list[Total], period: Period) -> HttpResponse:
    known = {pk: (name, group) for pk, name, group in Person.objects.values_list("pk", "name", "group")}
    rows = ((*known[total.id], total.times, round(total.minutes / 60, 2)) for total in by_person)
    table = writing.Table("Hours", ["name", "group", "times", "hours"], rows)
    disposition = f'attachment; filename="hours-{period.first_day}-to-{period.last_day}.csv"'
    return HttpResponse(
        writing.to_file(table, "csv"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


def record(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    person = get_object_or_404(Person, pk=pk) if pk else None
    form = bound(RecordForm, request, initial={"person": person, "day": clock.day_of(clock.now())})
    back = person.get_absolute_url() if person else reverse("hours")
    if form.is_valid():
        with refusals_on(form):
            worked = actions.record(person=form.cleaned_data["person"], work=form.work(), **acting(request))
            messages.success(request, f"Logged {words.hours(worked.minutes)} for {worked.person}.")
            return redirect(back)
    lead = "For work that was not a shift, such as baking at home or a board meeting."
    return form_page(request, form, title="Add hours", lead=lead, button="Add the hours", back=back)


def strike(request: HttpRequest, pk: int) -> HttpResponse:
    worked, form = get_object_or_404(Attendance, pk=pk), bound(Form, request)
    person = worked.person
    if form.is_valid():
        with refusals_on(form):
            actions.strike(attendance=worked, **acting(request))
            messages.success(request, "Those hours are removed.")
            return redirect(person)
    lead = f"{person}, {worked.program}, {words.span(worked.started_at, worked.ended_at)}."
    back = person.get_absolute_url()
    return form_page(request, form, title="Remove these hours?", lead=lead, button="Remove them", back=back)


@own_page
def own_hours(request: HttpRequest, person: Person) -> HttpResponse:
    worked = person.attendances.filter(ended_at__lte=clock.now()).select_related("program")
    context = {
        "person": person,
        "page": page_of(worked.order_by("-started_at"), request, size=20),
        "claims": person.claims.select_related("program").order_by("-started_at"),
    }
    return render(request, "shifts/own_hours.html", context)


@own_page
def report_own(request: HttpRequest, person: Person) -> HttpResponse:
    form = bound(ReportForm, request, initial={"day": clock.day_of(clock.now())})
    if form.is_valid():
        with refusals_on(form):
            actions.report(person=person, work=form.work(), **acting_as(person))
            messages.success(request, _("Thank you. They count once a coordinator has approved them."))
            return redirect("own-hours", person.page_token)
    lead = _("For work that was not one of your shifts. A coordinator approves it.")
    return own_form_page(request, person, form, title=_("Report hours"), lead=lead, button=_("Send"))
