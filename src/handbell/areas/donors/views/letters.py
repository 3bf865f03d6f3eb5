from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from handbell.areas.donors import figures, queries
from handbell.areas.donors.forms import LetterForm
from handbell.areas.donors.letters import approving, drafting
from handbell.areas.donors.models import DonorLetter
from handbell.core import trail
from handbell.core.errors import Refused
from handbell.core.models import Person
from handbell.core.web import acting, bound, outcome, page_of, refusals_on

State = DonorLetter.State

NEEDING_A_PERSON = (State.WAITING, State.TO_PRINT)
_BUTTONS = {
    "snooze": (drafting.snooze, "Snoozed. It comes back in 30 days, unless they give."),
    "reject": (drafting.reject, "Rejected. Nothing is sent."),
    "posted": (approving.mark_posted, "Marked as posted."),
}


def letter_list(request: HttpRequest) -> HttpResponse:
    letters = DonorLetter.objects.select_related("person").defer("body")
    context = {
        "tab": "letters",
        "waiting": letters.filter(state__in=NEEDING_A_PERSON).order_by("pk")[:200],
        "page": page_of(letters.exclude(state__in=NEEDING_A_PERSON).order_by("-pk"), request, size=20),
        "sent": letters.filter(state=State.SENT).count(),
        "followed": figures.after_letters().count(),
    }
    return render(request, "donors/letters.html", context)


def letter_page(request: HttpRequest, pk: int) -> HttpResponse:
    letter = get_object_or_404(DonorLetter.objects.select_related("person", "message"), pk=pk)
    shown = {"version": letter.version, "subject": letter.subject, "body": letter.body}
    form = bound(LetterForm, request, initial=shown)
    if form.is_valid():
        with refusals_on(form):
            return (
                _approve(request, letter, form) if "approve" in request.POST else _save(request, letter, form)
            )
    context = {
        "letter": letter,
        "form": form,
        "giving": queries.giving_of(letter.person),
        "email": queries.working_email(letter.person),
        "entries": trail.entries(about=letter)[:10],
    }
    return render(request, "donors/letter.html", context)


def _approve(request: HttpRequest, letter: DonorLetter, form: LetterForm) -> HttpResponse:
    said = form.cleaned_data
    approving.approve(
        letter=letter, version=said["version"], edited=(said["subject"], said["body"]), **acting(request)
    )
    if letter.by_post:
        messages.success(request, "Approved. Print it, then mark it as posted.")
        return redirect(letter)
    messages.success(request, f"Approved. The letter goes to {letter.person}, once.")
    return redirect("donor-letters")


def _save(request: HttpRequest, letter: DonorLetter, form: LetterForm) -> HttpResponse:
    drafting.edit(letter=letter, **form.cleaned_data, **acting(request))
    messages.success(request, "Saved. Nothing is sent until it is approved.")
    return redirect(letter)


@require_POST
def settle(request: HttpRequest, pk: int) -> HttpResponse:
    letter = get_object_or_404(DonorLetter, pk=pk)
    if button := _BUTTONS.get(request.POST.get("do", "")):
        with outcome(request, button[1]):
            button[0](letter=letter, **acting(request))
    return redirect("donor-letters")


@require_POST
def draft(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        return redirect(drafting.draft(person=get_object_or_404(Person, pk=pk), **acting(request)))
    except Refused as refusal:
        messages.error(request, refusal.reason)
        return redirect("donor", pk)
