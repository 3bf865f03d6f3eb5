"""Handing out, item by item or as one total weight."""

from decimal import Decimal

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from handbell.areas.pantry.models import Item, Movement
from handbell.areas.pantry.stock import leaving, outlook, weighing
from handbell.areas.pantry.stock.forms.floor import HandOutForm, NamedHandOutForm, WeightForm
from handbell.areas.pantry.stock.views.floor import Floor
from handbell.core.web import bound, refusals_on


def hand_out(floor: Floor) -> HttpResponse:
    item = floor.item()
    if item is None:
        return floor.picker("hand_out", Movement.Kind.HANDED_OUT, here="hand-out")
    kind = NamedHandOutForm if floor.in_office else HandOutForm
    form = bound(kind, floor.request, item=item, initial={"unit": floor.scanned_unit()})
    if form.is_valid():
        with refusals_on(form):
            _confirm(floor, item, leaving.hand_out(item=item, **form.cleaned_data, **floor.acting))
            return floor.go("hand-out")
    standing = outlook.standing(item, floor.acting["now"])
    return floor.render("hand_out", item=item, form=form, standing=standing, here="hand-out")


def _confirm(floor: Floor, item: Item, moved: list[Movement]) -> None:
    standing = outlook.standing(item, floor.acting["now"])
    said = {
        "amount": item.amount(-sum((each.change for each in moved), Decimal(0))),
        "item": item,
        "left": standing.on_hand,
    }
    messages.success(floor.request, _("Handed out %(amount)s of %(item)s. That leaves %(left)s.") % said)
    if standing.free < 0:
        messages.error(
            floor.request, _("That is less than the %(amount)s set aside.") % {"amount": standing.set_aside}
        )


def weigh(floor: Floor) -> HttpResponse:
    form = bound(WeightForm, floor.request)
    if form.is_valid():
        with refusals_on(form):
            weighing.hand_out_weight(**form.cleaned_data, **floor.acting)
            messages.success(floor.request, _("Handed out %(amount)s.") % form.cleaned_data)
            return floor.go("hand-out")
    return floor.render("weigh", form=form, here="hand-out")
