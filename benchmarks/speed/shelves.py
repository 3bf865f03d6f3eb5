"""A pantry of 150 items with a year's ledger, about 23,000 lines, times a scale."""

from datetime import timedelta
from decimal import Decimal

from handbell.areas.pantry.models import Barcode, Item, Lot, Movement, Stockroom, Storage
from handbell.areas.pantry.stock import items
from handbell.core import clock
from handbell.core.records import bulk

ITEMS, WEEKS, WEEKS_IN_STOCK = 150, 52, 3
UPC = "012345678905"


def build(scale, dice):
    now, storage = clock.now(), Storage.objects.create(name="Back room")
    details = (
        items.Details(f"Goods {number}", "canned", "can", minimum=Decimal(dice.choice([0, 0, 60])))
        for number in range(ITEMS * scale)
    )
    stocked = Item.objects.bulk_create(each.onto(Item()) for each in details)
    lots, lines = [], []
    for weeks_ago in range(WEEKS, 0, -1):
        at = now - timedelta(weeks=weeks_ago)
        for item in stocked:
            left = dice.randrange(1, 30) if weeks_ago <= WEEKS_IN_STOCK else 0
            dated = clock.day_of(now) + timedelta(days=dice.randrange(2, 600))
            lot = Lot(item=item, storage=storage, on_hand=left, dated=dated, date_kind="best_before")
            lot.received_at = lot.counted_at = at
            lots.append(lot)
            for day, kind, change in [
                (0, "received", 20 + left),
                (1, "handed_out", -12),
                (4, "handed_out", -8),
            ]:
                lines.append(Movement(lot=lot, kind=kind, change=change, at=at + timedelta(days=day)))
    bulk.insert(lots)
    bulk.insert(lines)
    Barcode.objects.create(item=stocked[0], code=UPC.zfill(14))
    return {"item": stocked[0].pk, "upc": UPC, "stockroom": f"/stockroom/{Stockroom.objects.create().token}"}
