"""Goods coming in, and what is written on them."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.utils.translation import gettext as _

from handbell.areas.pantry.models import Item, Lot, Movement, Recall, Storage
from handbell.areas.pantry.rules import recalls
from handbell.areas.pantry.rules.categories import DateKind, Keeping
from handbell.areas.pantry.rules.shelf_life import shelf_life
from handbell.areas.pantry.rules.units import Amount
from handbell.areas.pantry.stock import items, ledger
from handbell.areas.pantry.stock.changes import stock_changed
from handbell.core import clock, trail
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Refused
from handbell.core.models import Person


@dataclass(frozen=True)
class Label:
    """What the pack says. With no date, food gets an estimate, unless it is `dateless`."""

    dated: date | None = None
    date_kind: str = ""  # By default, the usual one for its category.
    code: str = ""
    dateless: bool = False

    def onto(self, lot: Lot) -> Lot:
        lot.dated, lot.code, lot.date_is_estimate = self.dated, self.code, False
        if not (self.dated or self.dateless):
            lot.dated = estimate(lot.item, lot.storage.keeps, clock.day_of(lot.received_at))
            lot.date_is_estimate = lot.dated is not None
        usual = lot.item.kind.date_kind
        lot.date_kind = ((self.dated and self.date_kind) or usual) if lot.dated else ""
        return lot


UNLABELLED = Label()


def estimate(item: Item, keeps: str, since: date) -> date | None:
    """What is kept colder than FoodKeeper has a figure for lasts at least as long as it would have."""
    for each in (keeps, item.keeps, item.kind.keeps):
        if life := shelf_life(item.name, item.category, Keeping(each)):
            return since + timedelta(days=life.days)
    return None


def open_lot(item: Item, storage: Storage | None, label: Label, now: datetime, **details: object) -> Lot:
    """An empty lot, which is held at once if a recall reaches it."""
    lot = Lot(item=item, storage=storage or items.storage_for(item), received_at=now, counted_at=now, **details)
    items.check_cold(item, lot.storage)
    label.onto(lot)
    lot.hold_if_recalled()
    lot.save()
    return lot


@action(Right.PANTRY)
def receive(
    *,
    item: Item,
    amount: Amount,
    label: Label = UNLABELLED,
    storage: Storage | None = None,
    source: str = "",
    giver: Person | None = None,
    by: Actor,
    now: datetime,
) -> Lot:
    quantity = ledger.some(item, amount)
    lot = open_lot(item, storage, label, now, source=source[:120], giver=giver)
    ledger.move(lot, quantity, Movement.Kind.RECEIVED, now)
    sentence = "Received {amount} of {lot}" + (" from {giver}." if giver else ".")
    trail.record(sentence, amount=lot.amount, lot=lot, item=item, giver=giver or [], by=by, at=now)
    return lot


@action(Right.PANTRY)
def relabel(*, lot: Lot, label: Label, storage: Storage, by: Actor, now: datetime) -> None:
    """Correct a lot's date or code, or move it. Freezing does not bring back what has expired."""
    items.check_cold(lot.item, storage)
    was, expired = lot.date_in_words, lot.is_expired(today := clock.day_of(now))
    thawed = lot.storage.keeps == Keeping.FROZEN != storage.keeps
    lot.storage = storage
    label.onto(lot)
    if expired and not lot.is_expired(today) and not label.dated:
        raise Refused(_("It is past its use-by date. Only a date read from the pack can change that."), field="dated")
    if thawed and lot.date_is_estimate:
        lot.dated, lot.date_kind = estimate(lot.item, storage.keeps, today), DateKind.USE_BY
    lot.hold_if_recalled()
    lot.save()
    figures = {"place": storage.name, "date before": was}
    trail.record("The details of {lot} were changed.", lot=lot, item=lot.item, figures=figures, by=by, at=now)
    stock_changed(now)
