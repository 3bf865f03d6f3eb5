from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from handbell.areas.shifts.records import starting
from handbell.core import clock, words
from handbell.core.web import acting, actor_of, outcome, page_of
from handbell.office.records import imports

SHIFTS_A_PAGE = 8


def start_shifts(request: HttpRequest, pk: int) -> HttpResponse:
    upload, now = (
        get_object_or_404(imports.open_to(actor_of(request)), pk=pk, kind__in=["shifts", "signups"]),
        clock.now(),
    )
    if request.method == "POST":
        with outcome(request):
            started = starting.start(ids=upload.touched, **acting(request))
            messages.success(request, f"Staffing has started for {words.count(started, 'shift')}.")
        return redirect("shifts")
    waiting = starting.waiting(upload.touched, now)
    page = page_of(waiting, request, size=SHIFTS_A_PAGE)
    context = {
        "upload": upload,
        "count": waiting.count(),
        "page": page,
        "shifts": [
            (shift, starting.prospects(shift), max(now, shift.starts_at - starting.ASK_AHEAD))
            for shift in page.rows
        ],
    }
    return render(request, "records/start.html", context)
