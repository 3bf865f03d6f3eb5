from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from handbell.core import clock
from handbell.core.web import actor_of
from handbell.office.finding.search import search

LONGEST = 120


def search_page(request: HttpRequest) -> HttpResponse:
    """The palette asks for the results alone."""
    typed = request.GET.get("q", "").strip()[:LONGEST]
    groups = search(typed, reader=actor_of(request), now=clock.now())
    context = {"typed": typed, "groups": groups, "count": sum(map(len, groups.values()))}
    return render(request, "office/found.html" if "bare" in request.GET else "office/search.html", context)
