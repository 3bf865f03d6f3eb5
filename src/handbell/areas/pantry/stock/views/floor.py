"""What the floor's pages share. Each opens under Pantry, and under the stockroom link.

They link to one another by relative addresses, so that they work under either.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from handbell.areas.pantry.models import Item, Movement
from handbell.areas.pantry.rules import barcodes
from handbell.areas.pantry.stock import items, ledger
from handbell.core.web import Acting, outcome, posted_id, queried_id

MOST_MATCHES = 12
MOST_RECENT = 5
RECENT = timedelta(hours=12)


@dataclass(frozen=True)
class Floor:
    request: HttpRequest
    acting: Acting
    in_office: bool

    def render(self, template: str, **context: Any) -> HttpResponse:
        base = "pantry/stock/floor_in_office.html" if self.in_office else "pantry/stock/stockroom.html"
        return render(self.request, f"pantry/stock/{template}.html", {"base": base, "floor": self, **context})

    def go(self, page: str, **query: object) -> HttpResponse:
        folder = self.request.path.rpartition("/")[0]
        asked = urlencode({name: value for name, value in query.items() if value})
        return HttpResponseRedirect(f"{folder}/{page}?{asked}".removesuffix("?"))

    def asked(self, name: str) -> str:
        return self.request.GET.get(name, "").strip()[:200]

    def item(self) -> Item | None:
        """The one that was tapped, scanned or named in full."""
        if pk := queried_id(self.request, "item"):
            return get_object_or_404(Item, pk=pk)
        return items.meant_by(self.asked("q")) if self.asked("q") else None

    def scan(self) -> barcodes.Scan | None:
        """What was just scanned, or an unknown barcode whose item is being looked for."""
        return barcodes.read(self.asked("q")) or barcodes.read(self.asked("scan"))

    def scanned_unit(self) -> str:
        barcode = items.scanned(scan.code) if (scan := self.scan()) else None
        return barcode.unit if barcode else ""

    def recent(self) -> QuerySet[Movement]:
        lately = Movement.objects.filter(at__gt=self.acting["now"] - RECENT, undone=False, is_guess=False)
        return lately.select_related("lot__item", "lot__storage").order_by("-pk")

    def picker(self, template: str, kind: Movement.Kind, **context: Any) -> HttpResponse:
        """Asks which item, and shows what was just recorded."""
        unknown = self.scan() and (self.asked("scan") or self.asked("q"))
        name = "" if barcodes.read(self.asked("q")) else self.asked("q")
        return self.render(
            template,
            name=name,
            unknown=unknown,
            matches=items.matching(name)[:MOST_MATCHES] if name else [],
            recent=self.recent().filter(kind=kind)[:MOST_RECENT],
            **context,
        )


def suggest(floor: Floor) -> HttpResponse:
    return JsonResponse({"names": [item.name for item in items.matching(floor.asked("q"))[:MOST_MATCHES]]})


def undo(floor: Floor) -> HttpResponse:
    pages = {
        Movement.Kind.RECEIVED: "receive",
        Movement.Kind.HANDED_OUT: "hand-out",
        Movement.Kind.SPOILED: "dates",
    }
    movement = floor.recent().filter(kind__in=pages, pk=posted_id(floor.request, "movement")).first()
    if movement is None:
        return floor.go("receive")
    with outcome(
        floor.request,
        _("Undone: %(amount)s of %(item)s.") % {"amount": movement.amount, "item": movement.lot.item},
    ):
        ledger.undo(movement=movement, **floor.acting)
    return floor.go(pages[Movement.Kind(movement.kind)])
