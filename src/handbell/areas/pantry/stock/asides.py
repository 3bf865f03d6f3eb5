"""Keeping stock back for a coming distribution. It is not offered to partners, and lapses after its day."""

from datetime import date, datetime

from handbell.areas.pantry.models import Item, SetAside
from handbell.areas.pantry.rules.units import Amount
from handbell.areas.pantry.stock import leaving, ledger
from handbell.areas.pantry.stock.changes import stock_changed
from handbell.core import clock, trail, words
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Refused


@action(Right.PANTRY)
def set_aside(
    *, item: Item, amount: Amount, day: date, purpose: str = "", by: Actor, now: datetime
) -> SetAside:
    """It may be more than there is. The rest then counts as needed."""
    if day < clock.day_of(now):
        raise Refused("That day is over.", field="day")
    aside = item.asides.create(quantity=ledger.some(item, amount), day=day, purpose=purpose)
    _changed("Set aside {amount} of {item} for {day}.", aside, by, now)
    return aside


@action(Right.PANTRY)
def release(*, aside: SetAside, by: Actor, now: datetime) -> None:
    aside.delete()
    _changed("Released {amount} of {item}, which was set aside for {day}.", aside, by, now)


@action(Right.PANTRY)
def hand_out(*, aside: SetAside, by: Actor, now: datetime) -> None:
    leaving.hand_out(item=aside.item, amount=aside.amount, recipient=aside.purpose, by=by, now=now)
    aside.delete()


def _changed(sentence: str, aside: SetAside, by: Actor, now: datetime) -> None:
    trail.record(sentence, amount=aside.amount, item=aside.item, day=words.day(aside.day), by=by, at=now)
    stock_changed(now)
