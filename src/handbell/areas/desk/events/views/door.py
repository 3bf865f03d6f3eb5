"""The door list, to print or to tick off on a phone."""

from django.contrib import messages
from django.db.models import Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from handbell.areas.desk.events import door
from handbell.areas.desk.models import Event, Rsvp
from handbell.core.models.people import plain
from handbell.core.web import acting, outcome, page_of, posted_id

ON_A_SCREEN = 100


def door_list(request: HttpRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event.objects.counted(), pk=pk)
    if request.method == "POST":
        return _count(request, event)
    parties = event.rsvps.filter(Q(state=Rsvp.State.GOING) | Q(came__gt=0)).order_by(
        "person__plain_name", "pk"
    )
    if "paper" in request.GET:
        rows = parties.values_list("person__name", "size", "note", "came")
        return render(request, "desk/events/door_paper.html", {"event": event, "rows": rows})
    here = parties.aggregate(heads=Sum("came", default=0))["heads"]
    for word in plain(request.GET.get("q", "")).split()[:6]:
        parties = parties.filter(person__plain_name__contains=word)
    page = page_of(parties.select_related("person"), request, ON_A_SCREEN)
    return render(request, "desk/events/door.html", {"event": event, "page": page, "here": here})


def _count(request: HttpRequest, event: Event) -> HttpResponse:
    """After a search, go back to the whole list, ready for the next in the queue."""
    with outcome(request):
        if "walk_ins" in request.POST:
            door.count_walk_ins(
                event=event, more=1 if request.POST["walk_ins"] == "more" else -1, **acting(request)
            )
        elif rsvp := event.rsvps.filter(pk=posted_id(request, "rsvp")).first():
            door.tick(rsvp=rsvp, came=posted_id(request, "came"), **acting(request))
            if request.GET.get("q"):
                messages.success(request, f"{rsvp.person}: {rsvp.came} of {rsvp.size} here.")
                return redirect(request.path)
            return redirect(f"{request.get_full_path()}#party-{rsvp.pk}")
    return redirect(request.get_full_path())
