"""What must come off the shelves, and what should go out first."""

from decimal import Decimal

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from handbell.areas.pantry.models import Lot, Movement
from handbell.areas.pantry.rules.units import Amount
from handbell.areas.pantry.stock import counting, leaving, outlook
from handbell.areas.pantry.stock.views.floor import MOST_RECENT, Floor
from handbell.core import clock
from handbell.core.web import outcome, page_of, posted_id

MOST_TO_PULL = 50


def dates(floor: Floor) -> HttpResponse:
    now = floor.acting["now"]
    unfit = Lot.objects.in_stock().unfit(clock.day_of(now)).select_related("item", "storage").oldest_first()
    if floor.request.method == "POST":
        _settle(floor, get_object_or_404(Lot, pk=posted_id(floor.request, "lot")))
        return floor.go("dates")
    return floor.render(
        "dates",
        unfit=unfit[:MOST_TO_PULL],
        page=page_of(outlook.at_risk(now), floor.request),
        recent=floor.recent().filter(kind=Movement.Kind.SPOILED)[:MOST_RECENT],
        here="dates",
        tab="pantry:dates",
    )


def _settle(floor: Floor, lot: Lot) -> None:
    said = {"amount": lot.amount, "item": lot.item}
    if "gone" in floor.request.POST:
        with outcome(floor.request, _("Recorded %(amount)s of %(item)s as handed out earlier.") % said):
            counting.count_lot(lot=lot, amount=Amount(Decimal(0)), **floor.acting)
    else:
        with outcome(floor.request, _("Threw away %(amount)s of %(item)s.") % said):
            leaving.throw_away(lot=lot, **floor.acting)
