"""Receiving: scan or name an item, say how much, and on to the next."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from handbell.areas.pantry.models import Item, Lot, Movement
from handbell.areas.pantry.stock import items, receiving
from handbell.areas.pantry.stock.forms.floor import NewItemForm, ReceiveForm
from handbell.areas.pantry.stock.views.floor import Floor
from handbell.core import clock
from handbell.core.locking import write_lock
from handbell.core.web import bound, refusals_on


def receive(floor: Floor) -> HttpResponse:
    item, today = floor.item(), clock.day_of(floor.acting["now"])
    if item is None:
        return floor.picker("receive", Movement.Kind.RECEIVED, here="receive")
    form = bound(ReceiveForm, floor.request, item=item, today=today, initial=_known_already(floor))
    if form.is_valid():
        with refusals_on(form):
            lot = _receive(floor, item, form.arguments())
            _confirm(floor, lot)
            return floor.go("receive", source=lot.source)
    return floor.render("receive", item=item, form=form, here="receive")


def _known_already(floor: Floor) -> dict[str, object]:
    known: dict[str, object] = {"source": floor.asked("source"), "unit": floor.scanned_unit()}
    if scan := floor.scan():
        known |= {"dated": scan.dated, "date_kind": scan.date_kind, "code": scan.lot_code}
    return {name: value for name, value in known.items() if value}


def _receive(floor: Floor, item: Item, arguments: dict[str, Any]) -> Lot:
    with write_lock():
        if scan := floor.scan():
            unit = arguments["amount"].unit
            pack = unit if unit in item.packing.packs else ""
            items.learn_barcode(item=item, code=scan.code, unit=pack, **floor.acting)
        return receiving.receive(item=item, **arguments, **floor.acting)


def _confirm(floor: Floor, lot: Lot) -> None:
    said = {"amount": lot.amount, "lot": lot, "place": lot.storage}
    messages.success(floor.request, _("Received %(amount)s of %(lot)s. It goes in: %(place)s.") % said)
    if lot.recall_id:
        messages.error(floor.request, _("It may have been recalled. Keep it apart, and hand none out."))
    elif lot.is_expired(clock.day_of(lot.received_at)):
        messages.error(floor.request, _("It is past its use-by date. Keep it apart, and hand none out."))


def new_item(floor: Floor) -> HttpResponse:
    name = floor.asked("name")
    initial = {"name": name[:1].upper() + name[1:], "category": items.likely_category(name)}
    form = bound(NewItemForm, floor.request, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            item = items.add(details=form.details(), **floor.acting)
            return floor.go("receive", item=item.pk, scan=floor.asked("scan"), source=floor.asked("source"))
    return floor.render("new_item", form=form, here="receive")
