"""Pages to print: receipts, year statements and approved letters, each in its donor's language."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from handbell.areas.donors import queries
from handbell.areas.donors.models import DonorLetter, Gift, Stewardship
from handbell.areas.donors.queries import Giving
from handbell.core import clock
from handbell.core.models import Person
from handbell.core.web import page_of

STATEMENTS_A_PAGE = 100


def receipt(request: HttpRequest, pk: int) -> HttpResponse:
    gift = get_object_or_404(Gift.objects.counted().filter(person__erased=False), pk=pk)
    assert gift.person
    sheets = [Giving(gift.person, [gift])]
    return _paper(request, f"Receipt {pk}", gift.get_absolute_url(), sheets=sheets, number=pk)


def statement(request: HttpRequest, pk: int, year: int) -> HttpResponse:
    person = get_object_or_404(queries.donors(), pk=pk)
    sheets = _year_of([person], year)
    if not sheets[0].gifts:
        raise Http404
    return _paper(
        request, f"Gifts of {person} in {year}", reverse("donor", args=[pk]), sheets=sheets, year=year
    )


def statements(request: HttpRequest, year: int) -> HttpResponse:
    """For everyone who gave that year, but for the deceased and those not to be contacted."""
    gave = queries.donors().filter(pk__in=_gifts_in(year).values("person")).select_related("donor")
    wanted = gave.exclude(donor__deceased=True).exclude(donor__do_not_contact=True)
    page = page_of(wanted.order_by("plain_name", "pk"), request, size=STATEMENTS_A_PAGE)
    sheets = _year_of(page.rows, year)
    return _paper(request, f"Statements for {year}", reverse("gifts"), sheets=sheets, year=year, page=page)


def letter(request: HttpRequest, pk: int) -> HttpResponse:
    approved = (DonorLetter.State.TO_PRINT, DonorLetter.State.SENT)
    found = get_object_or_404(DonorLetter, pk=pk, state__in=approved)
    sheets = [Giving(found.person, [])]
    return _paper(request, f"Letter to {found.person}", found.get_absolute_url(), sheets=sheets, letter=found)


def _gifts_in(year: int) -> QuerySet[Gift]:
    if not 1900 <= year < 2200:
        raise Http404
    return Gift.objects.counted().filter(day__year=year)


def _year_of(people: Sequence[Person], year: int) -> list[Giving]:
    return queries.givings_of(people, _gifts_in(year))


def _paper(request: HttpRequest, title: str, back: str, **context: Any) -> HttpResponse:
    frame = {
        "title": title,
        "back": back,
        "stewardship": Stewardship.current(),
        "today": clock.day_of(clock.now()),
    }
    return render(request, "donors/paper.html", frame | context)
