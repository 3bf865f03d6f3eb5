"""What only a practice organization has: an inbox in place of mail, and a clock that can be moved."""

from datetime import timedelta
from typing import cast

from allauth.account.utils import perform_login
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from handbell.core import accounts, clock, words
from handbell.core.models import Message, organization
from handbell.core.web import acting, outcome, page_of, posted_id, public
from handbell.office.demo import passing_time, townsfolk
from handbell.office.views.sign_in import require_console_link

LONGEST_SKIP_MINUTES = 7 * 24 * 60


def _require_practice() -> None:
    if not organization().practice:
        raise Http404


@public
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    """The one GET that acts. Its link is printed, and never mailed."""
    _require_practice()
    require_console_link(request, "practice-sign-in")
    return cast(HttpResponse, perform_login(request, accounts.coordinating()[0]))


def inbox(request: HttpRequest) -> HttpResponse:
    _require_practice()
    sent = Message.objects.filter(state=Message.State.PRACTICE).select_related("person").order_by("-pk")
    return render(request, "office/inbox.html", {"page": page_of(sent, request, size=15)})


@require_POST
def skip(request: HttpRequest) -> HttpResponse:
    _require_practice()
    span = timedelta(minutes=min(posted_id(request, "minutes"), LONGEST_SKIP_MINUTES))
    with outcome(request):
        passing_time.live_through(span, by=acting(request)["by"], hourly=townsfolk.act)
        messages.success(request, f"It is now {words.when(clock.now())}.")
    return redirect("today")
