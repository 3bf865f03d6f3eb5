"""What the Storekeeper's buttons do. Each takes plain arguments, and calls the same action as a page would."""

from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from handbell.areas.pantry.models import Item
from handbell.areas.pantry.rules.units import Amount
from handbell.areas.pantry.stock import asides, counting, leaving, receiving
from handbell.core.access import Actor
from handbell.core.specialists import Button


def _receive(*, day: str, date_kind: str, **rest: Any) -> None:
    receiving.receive(label=receiving.Label(date.fromisoformat(day) if day else None, date_kind), **rest)


def _set_aside(*, day: str, **rest: Any) -> None:
    asides.set_aside(day=date.fromisoformat(day), **rest)


def _choice(act: Callable[..., object]) -> Callable[..., object]:
    def choice(*, item: int, number: str, unit: str, by: Actor, now: datetime, **rest: str) -> None:
        act(item=Item.objects.get(pk=item), amount=Amount(Decimal(number), unit), by=by, now=now, **rest)

    return choice


CHOICES = {
    "pantry.receive": _choice(_receive),
    "pantry.hand_out": _choice(leaving.hand_out),
    "pantry.count": _choice(counting.count_item),
    "pantry.set_aside": _choice(_set_aside),
}


def button(label: str, choice: str, item: Item, amount: Amount, **rest: str) -> Button:
    return Button(label, choice, {"item": item.pk, "number": str(amount.number), "unit": amount.unit, **rest})
