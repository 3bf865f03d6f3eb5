"""What is set aside, day by day."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from handbell.areas.pantry.models import Item, SetAside
from handbell.areas.pantry.stock import asides, outlook
from handbell.areas.pantry.stock.forms.office import WhichItemForm
from handbell.core import clock
from handbell.core.web import acting, outcome


def overview(request: HttpRequest) -> HttpResponse:
    now, form = clock.now(), WhichItemForm(request.GET or None)
    if form.is_valid():
        return redirect("pantry:item-set-aside", form.cleaned_data["item"].pk)
    coming = SetAside.objects.filter(day__gte=clock.day_of(now))
    rows = [
        (aside, each.item.amount(lacking))
        for each in outlook.standings(now, Item.objects.filter(pk__in=coming.values("item")).order_by("key"))
        for aside, lacking in zip(each.asides, each.lacking(), strict=True)
    ]
    by_day = groupby(sorted(rows, key=lambda row: row[0].day), lambda row: row[0].day)
    context = {"days": [(day, list(each)) for day, each in by_day], "form": form, "tab": "pantry:asides"}
    return render(request, "pantry/stock/asides.html", context)


@require_POST
def settle(request: HttpRequest, pk: int) -> HttpResponse:
    aside = get_object_or_404(SetAside, pk=pk)
    act, done = (asides.hand_out, "Handed out") if "gone" in request.POST else (asides.release, "Released")
    with outcome(request, f"{done} {aside.amount} of {aside.item}."):
        act(aside=aside, **acting(request))
    return redirect("pantry:asides")
