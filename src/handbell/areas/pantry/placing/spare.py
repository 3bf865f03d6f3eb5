"""Keeping an offer open for each lot of our own that we can spare, and for no other."""

from datetime import datetime
from decimal import Decimal

from handbell.areas.pantry.models import Batch, Lot, Offer, Placement
from handbell.areas.pantry.offers import closing
from handbell.areas.pantry.placing import promises
from handbell.areas.pantry.rules import policy
from handbell.areas.pantry.rules.sharing import WORTH_A_TRIP
from handbell.areas.pantry.stock import outlook
from handbell.core import trail
from handbell.core.access import RULES

State = Placement.State


def follow_stock(now: datetime) -> set[int]:
    """Returns the lots that nobody has seen lately."""
    spares = {spare.lot.pk: spare for spare in outlook.at_risk(now)}
    amounts = {pk: _to_offer(each) for pk, each in spares.items()}
    ours = Offer.objects.filter(source=Offer.Source.STOCK)
    for offer in (
        ours.filter(state=Offer.State.OPEN)
        .whole()
        .prefetch_related("batches__lot__item", "batches__lot__storage")
    ):
        (batch,) = offer.batches.all()
        _follow(batch, amounts.pop(batch.lot_id or 0, Decimal(0)), now)
    worth_it = [
        pk for pk, amount in amounts.items() if amount * spares[pk].lot.item.pounds_each >= WORTH_A_TRIP
    ]
    earlier = {
        batch.lot_id: batch for batch in Batch.objects.filter(lot__in=worth_it).select_related("offer", "lot")
    }
    for pk in worth_it:
        if pk not in earlier:
            _open(spares[pk], amounts[pk], now)
        elif earlier[pk].offer.state != Offer.State.DECLINED:  # What a person kept back stays back.
            Offer.objects.filter(pk=earlier[pk].offer_id).update(state=Offer.State.OPEN, closed_at=None)
            _follow(earlier[pk], amounts[pk], now)
    return {pk for pk, spare in spares.items() if spare.stale}


def _to_offer(spare: outlook.Spare) -> Decimal:
    return policy.to_offer(
        on_hand=spare.lot.on_hand, spare=spare.quantity, unused=spare.unused, near=spare.near
    )


def _open(spare: outlook.Spare, quantity: Decimal, now: datetime) -> None:
    offer = Offer.objects.create(source=Offer.Source.STOCK, created_at=now)
    Batch.objects.create(offer=offer, lot=spare.lot, quantity=quantity, **_details(spare.lot))
    why = "is near its date" if spare.near else "won't all be used in time"
    figures = {"on hand": str(spare.lot.amount), "days left": spare.days_left}
    trail.record(
        "{lot} {why}, so {offer} can be spared.",
        lot=spare.lot,
        why=why,
        offer=offer,
        figures=figures,
        by=RULES,
        at=now,
    )


def _details(lot: Lot) -> dict[str, object]:
    of_item = {name: getattr(lot.item, name) for name in ("name", "category", "unit", "pounds_each")}
    of_lot = {name: getattr(lot, name) for name in ("dated", "date_kind", "date_is_estimate")}
    cold = lot.item.keeps != "dry"
    return of_item | of_lot | {"keeps": lot.storage.keeps if cold else lot.item.keeps}


def _follow(batch: Batch, spare: Decimal, now: datetime) -> None:
    """A promise stands for as long as the shelf can meet it, even if we could now use the goods ourselves."""
    lot, placements = batch.lot, list(batch.placements.all())
    assert lot is not None
    live = [each for each in placements if each.state in Placement.LIVE]
    while live and _total(live) - live[-1].quantity >= lot.on_hand:
        promises.end([live.pop()], State.WITHDRAWN, now)
    gone = _total([each for each in placements if each.state == State.COLLECTED])
    values = _details(lot) | {"quantity": gone + max(spare, _total(live))}
    if gone or live:
        del values["pounds_each"]  # Room was reserved at the old weight.
    if not (spare or live):
        closing.finish(batch.offer, now)
    elif any(getattr(batch, name) != value for name, value in values.items()):
        Batch.objects.filter(pk=batch.pk).update(**values)


def _total(placements: list[Placement]) -> Decimal:
    return sum((each.quantity for each in placements), Decimal(0))
