"""An event's own page, and what a coordinator does for its guests."""

from django.contrib import messages
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from handbell.areas.desk.events import places, rsvps
from handbell.areas.desk.events.forms import GuestForm, SizeForm
from handbell.areas.desk.models import Event, Rsvp
from handbell.core import clock, decisions, trail
from handbell.core.models import ContactPoint
from handbell.core.web import acting, bound, form_page, outcome, page_of, refusals_on

MOST_IN_LINE_SHOWN = 50


def event_page(request: HttpRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event.objects.counted(), pk=pk)
    parties = _with_reach(event.rsvps.select_related("person"))
    in_line = parties.filter(state__in=(Rsvp.State.OFFERED, Rsvp.State.WAITING)).order_by("since", "pk")
    context = {
        "event": event,
        "live": event.is_on(clock.now()),
        "page": page_of(parties.filter(state=Rsvp.State.GOING).order_by("person__plain_name", "pk"), request),
        "in_line": in_line[:MOST_IN_LINE_SHOWN],
        "unconfirmed": event.requests.values("email").distinct().count(),
        "decisions": decisions.open_decisions().filter(link=event.get_absolute_url()),
        "entries": trail.entries(about=event)[:8],
    }
    return render(request, "desk/events/event.html", context)


def _with_reach(parties: QuerySet[Rsvp]) -> QuerySet[Rsvp]:
    """Marks those to whom Handbell can write. The rest have to be phoned."""
    points = ContactPoint.objects.filter(person=OuterRef("person"), fault="")
    answered_there = Q(channel=OuterRef("channel"), consent=ContactPoint.Consent.UNKNOWN)
    return parties.annotate(
        reachable=Exists(points.filter(answered_there | Q(consent=ContactPoint.Consent.GIVEN)))
    )


def add(request: HttpRequest, pk: int) -> HttpResponse:
    event, form = get_object_or_404(Event, pk=pk), bound(GuestForm, request)
    if form.is_valid():
        with refusals_on(form):
            rsvp = rsvps.add(event=event, **form.cleaned_data, **acting(request))
            going = rsvp.state == Rsvp.State.GOING
            standing = "is on the list." if going else "is on the waiting list, since there isn't room."
            messages.success(request, f"{rsvp.person} {standing}")
            return redirect(event)
    back = event.get_absolute_url()
    return form_page(request, form, title="Add a guest", lead=str(event), button="Add them", back=back)


def party(request: HttpRequest, pk: int) -> HttpResponse:
    rsvp = get_object_or_404(Rsvp.objects.select_related("event", "person"), pk=pk)
    if "answer" in request.POST:
        return _answer_for(request, rsvp, yes=request.POST["answer"] == "yes")
    form = bound(SizeForm, request, initial={"size": rsvp.size})
    if form.is_valid():
        with refusals_on(form):
            places.resize(rsvp=rsvp, **form.cleaned_data, **acting(request))
            messages.success(request, f"The party of {rsvp.person} is changed.")
            return redirect(rsvp.event)
    return render(request, "desk/events/party.html", {"rsvp": rsvp, "form": form})


def _answer_for(request: HttpRequest, rsvp: Rsvp, *, yes: bool) -> HttpResponse:
    with outcome(request, f"{rsvp.person} is {'on' if yes else 'off'} the list."):
        (places.accept if yes else places.cancel)(rsvp=rsvp, **acting(request))
    return redirect(rsvp.event)
