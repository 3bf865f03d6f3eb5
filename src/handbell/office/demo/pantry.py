"""The sample food bank's shelves: twelve weeks of deliveries and distributions, and what is there today."""

import random
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal

from handbell.areas.pantry.models import Barcode, Item, Lot, Movement, Pack, Storage
from handbell.areas.pantry.rules.units import Amount
from handbell.areas.pantry.stock import asides, items, receiving, stockroom
from handbell.core import clock
from handbell.core.access import Actor

WEEKS = 12
PLACES = {"dry": "Main shelves", "chilled": "Walk-in cooler", "frozen": "Freezer"}
SOURCES = ["Sample Regional Food Bank", "Sample Market", "Sample School food drive"]
BEANS_BARCODE = "00012345678905"


@dataclass(frozen=True)
class Goods:
    name: str
    category: str
    unit: str
    weekly: int
    here: int
    days_left: int | None
    minimum: int = 0
    pounds: str = "0"
    case: int = 0
    keeps: str = ""


GOODS = [
    Goods("Apples", "produce", "lb", 60, 240, 12, keeps="chilled"),  # A glut.
    Goods("Black beans", "canned", "can", 90, 264, 500, minimum=96, pounds="0.95", case=24),
    Goods("Blankets", "bedding", "blanket", 5, 22, None),
    Goods("Bread", "bakery", "loaf", 70, 76, 8),
    Goods("Cereal", "dry", "box", 40, 96, 150, pounds="0.8", case=12),
    Goods("Chicken legs", "meat", "lb", 80, 180, 200, keeps="frozen"),
    Goods("Diapers, size 4", "hygiene", "pack", 12, 0, None, minimum=10, pounds="2"),
    Goods("Eggs", "eggs", "dozen", 45, 60, 18),
    Goods("Milk", "dairy", "gal", 40, 44, 9),
    Goods("Pasta", "dry", "box", 80, 220, 600, pounds="1", case=20),
    Goods("Peanut butter", "canned", "jar", 36, 14, 240, minimum=48, pounds="1", case=12),
    Goods("Potatoes", "produce", "lb", 200, 350, 24),
    Goods("Rice", "dry", "kg", 45, 125, 640, minimum=40),
    Goods("Spinach", "produce", "lb", 0, 30, 3, keeps="chilled"),
    Goods("Tomato soup", "canned", "can", 60, 168, 330, pounds="0.7", case=24),
    Goods("Tuna", "canned", "can", 70, 40, 700, pounds="0.31", case=48),
    Goods("Yogurt", "dairy", "tub", 0, 24, 2, pounds="2"),
]


def stage(today: date, by: Actor) -> None:
    now, dice = clock.now(), random.Random(7)
    places = {keeps: Storage.objects.create(name=name, keeps=keeps) for keeps, name in PLACES.items()}
    ledger: list[Movement] = []
    for goods in GOODS:
        item = _item(goods)
        for weeks_ago in range(WEEKS if goods.weekly else 0, 0, -1):
            ledger += _week(goods, _lot(item, places, today - timedelta(weeks=weeks_ago), dice), dice)
        if goods.here:
            lot = _lot(item, places, today - timedelta(days=1), dice)
            dated = None if goods.days_left is None else today + timedelta(days=goods.days_left)
            receiving.Label(dated, code=f"S{dice.randrange(1000, 9999)}").onto(lot).on_hand = Decimal(
                goods.here
            )
            ledger.append(
                Movement(lot=lot, kind=Movement.Kind.RECEIVED, change=lot.on_hand, at=lot.received_at)
            )
    Lot.objects.bulk_create({id(line.lot): line.lot for line in ledger}.values())
    Movement.objects.bulk_create(sorted(ledger, key=lambda line: line.at))

    beans, saturday = (
        Item.objects.get(name="Black beans"),
        today + timedelta(days=(4 - today.weekday()) % 7 + 1),
    )
    Barcode.objects.create(item=beans, code=BEANS_BARCODE)
    asides.set_aside(
        item=beans, amount=Amount(Decimal(2), "case"), day=saturday, purpose="Family boxes", by=by, now=now
    )
    stockroom.set_link(on=True, by=by, now=now)


def _item(goods: Goods) -> Item:
    pounds, minimum = Decimal(goods.pounds), Decimal(goods.minimum)
    item = items.Details(goods.name, goods.category, goods.unit, goods.keeps, pounds, minimum=minimum).onto(
        Item()
    )
    item.save()
    if goods.case:
        Pack.objects.create(item=item, name="case", size=Decimal(goods.case))
    return item


def _lot(item: Item, places: dict[str, Storage], day: date, dice: random.Random) -> Lot:
    at = clock.at(day, time(9))
    return Lot(
        item=item, storage=places[item.keeps], source=dice.choice(SOURCES), received_at=at, counted_at=at
    )


def _week(goods: Goods, lot: Lot, dice: random.Random) -> list[Movement]:
    """A delivery, which two distributions use up. Now and then a little fresh food spoils."""
    if goods.days_left is not None:
        receiving.Label(clock.day_of(lot.received_at) + timedelta(days=goods.days_left)).onto(lot)
    first, second = (round(goods.weekly * dice.uniform(0.4, 0.6)) for _ in range(2))
    fresh = goods.category in ("produce", "bakery", "dairy")
    spoiled = round(goods.weekly * dice.choice([0, 0, 0.03, 0.08])) if fresh else 0
    kinds = Movement.Kind
    lines = [
        (0, kinds.RECEIVED, first + second + spoiled),
        (1, kinds.HANDED_OUT, -first),
        (4, kinds.HANDED_OUT, -second),
        (5, kinds.SPOILED, -spoiled),
    ]
    return [
        Movement(lot=lot, kind=kind, change=Decimal(change), at=lot.received_at + timedelta(days=days))
        for days, kind, change in lines
        if change
    ]
