"""Recalls, from the notice to the last lot."""

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from handbell.areas.pantry.models import Recall
from handbell.areas.pantry.stock import leaving, recalls
from handbell.areas.pantry.stock.forms.office import RecallForm
from handbell.core import words
from handbell.core.web import acting, bound, form_page, outcome, page_of, posted_id, refusals_on


def overview(request: HttpRequest) -> HttpResponse:
    found = Recall.objects.select_related("item").order_by(F("closed_at").desc(nulls_first=True), "-pk")
    return render(request, "pantry/stock/recalls.html", {"page": page_of(found, request)})


def new(request: HttpRequest) -> HttpResponse:
    form = bound(RecallForm, request, initial={"item": request.GET.get("item", "")})
    if form.is_valid():
        with refusals_on(form):
            return redirect(recalls.open_recall(**form.cleaned_data, **acting(request)))
    lead = "Every lot that might be affected is held at once. Nobody is written to until you say."
    back = reverse("pantry:recalls")
    return form_page(request, form, title="Record a recall", button="Hold these lots", back=back, lead=lead)


def recall(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Recall.objects.select_related("item"), pk=pk)
    if request.method == "POST":
        with outcome(request):
            messages.success(request, _act(request, found))
        return redirect(found)
    lots, told = recalls.reached(found), recalls.told(found)
    recipients = recalls.recipients(found.item, lots)
    context = {
        "recall": found,
        "facts": recalls.facts(found),
        "held": [lot for lot in lots if lot.on_hand],
        "gone": [lot for lot in lots if not lot.on_hand],
        "recipients": recipients,
        "told": told,
        "to_tell": len({each.person.pk for each in recipients if each.person} - told),
    }
    return render(request, "pantry/stock/recall.html", context)


def _act(request: HttpRequest, found: Recall) -> str:
    if "tell" in request.POST:
        written = recalls.tell(recall=found, **acting(request))
        return f"Writing to {words.people(len(written))}. Phone anyone who is not marked as written to."
    if "close" in request.POST:
        recalls.close(recall=found, **acting(request))
        return "The recall is closed."
    lot = get_object_or_404(found.item.lots, pk=posted_id(request, "lot"))
    if "clear" in request.POST:
        recalls.clear(recall=found, lot=lot, **acting(request))
        return f"{lot} is not part of this recall."
    return f"Threw away {leaving.throw_away(lot=lot, **acting(request)).amount}."
