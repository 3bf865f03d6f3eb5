"""The Storekeeper's tools. They read the shelves, or propose one line of the ledger."""

import re
from typing import Annotated

from django.urls import reverse

from handbell.areas.pantry.models import Item, Lot
from handbell.areas.pantry.rules.categories import DateKind
from handbell.areas.pantry.rules.units import Amount
from handbell.areas.pantry.stock import outlook, recalls
from handbell.areas.pantry.stock.crew import finding
from handbell.areas.pantry.stock.crew.buttons import button
from handbell.core import clock, words
from handbell.core.requests import Request
from handbell.core.specialists import Outcome, Task, Unsure

Goods = Annotated[str, "The goods, without the amount"]

MOST_LINES = 12
_DATE_FOLLOWS = re.compile(
    r"(?i)\b(?:(best (?:before|by))|(use[ -]by)|expir\w+|dated|good (?:until|through))\b(.*)"
)


def check_stock(task: Task, goods: Goods) -> Outcome:
    """Asks how much of some goods we have."""
    named = finding.items_named(Request.of(task, goods))
    found = outlook.standings(
        task.now, Item.objects.filter(pk__in=[each.pk for each in named]).order_by("key")
    )
    link = named[0].get_absolute_url() if len(named) == 1 else reverse("pantry:stock")
    return Outcome(
        "Here is what the records show.", [(str(each.item), each.in_words) for each in found], link
    )


def list_expiring(task: Task) -> Outcome:
    """Asks what expires soon, or should be used first."""
    today, days = clock.day_of(task.now), Request.of(task).days()
    stocked = Lot.objects.in_stock().select_related("item", "storage").oldest_first()
    if days:
        lots = list(stocked.filter(dated__lte=days.last))
    else:
        lots = [*stocked.unfit(today), *(each.lot for each in outlook.at_risk(task.now))]
    facts = [
        (
            str(lot.item),
            f"{lot.amount}, {lot.date_in_words}" + ("" if lot.is_fit(today) else ": must not go out"),
        )
        for lot in lots[:MOST_LINES]
    ]
    text = (
        f"{words.count(len(lots), 'lot needs', 'lots need')} watching."
        if lots
        else "Nothing is near its date."
    )
    return Outcome(text, facts, reverse("pantry:dates"))


def list_low_stock(task: Task) -> Outcome:
    """Asks what goods are running low or needed."""
    low = outlook.running_low(task.now)
    facts = [(str(each.item), f"{each.on_hand} left; needs {each.wanted}") for each in low[:MOST_LINES]]
    text = (
        f"{words.count(len(low), 'item is', 'items are')} running low." if low else "Nothing is running low."
    )
    return Outcome(text, facts, reverse("pantry:low"))


def trace_goods(task: Task, goods: Goods) -> Outcome:
    """Goods are recalled, or asks who received them."""
    item = finding.item_named(Request.of(task, goods))
    found = recalls.recipients(item, list(item.lots.all()))[:MOST_LINES]
    facts = [
        (each.name or str(each.person or "No name recorded"), f"{each.amount}, {each.days}") for each in found
    ]
    facts.insert(0, ("Still here", str(outlook.standing(item, task.now).on_hand)))
    text = f"This is where {item} went. Nothing is held yet: if it is recalled, record that on its page."
    if recall := item.recalls.filter(closed_at=None).last():
        return Outcome(
            f"{item} is held for a recall. This is where all of it went.", facts, recall.get_absolute_url()
        )
    return Outcome(text, facts, item.get_absolute_url(), about=[item])


def receive_goods(task: Task, goods: Goods) -> Outcome:
    """An amount of goods arrived, or was donated or bought."""
    request, day, kind = Request.of(task, goods), "", ""
    facts = [("Date", "None given, so food gets an estimate")]
    if dated := _DATE_FOLLOWS.search(task.words):
        days = request.only(dated[3]).days()
        if days is None or days.first != days.last:
            raise Unsure("What is the date on the pack?")
        day, kind = (
            days.first.isoformat(),
            DateKind.BEST_BEFORE if dated[1] else DateKind.USE_BY if dated[2] else "",
        )
        facts = [("Date", words.day(days.first))]
    item, amount = _item_and_amount(request)
    press = button("Receive it", "pantry.receive", item, amount, day=day, date_kind=kind)
    return Outcome.proposal(f"Receive {amount} of {item}?", press, facts, about=[item])


def hand_out_goods(task: Task, goods: Goods) -> Outcome:
    """An amount of goods was handed out."""
    item, amount = _item_and_amount(Request.of(task, goods))
    press = button("Record it", "pantry.hand_out", item, amount)
    return Outcome.proposal(
        f"Record {amount} of {item} as handed out?", press, _now(item, task), about=[item]
    )


def count_goods(task: Task, goods: Goods) -> Outcome:
    """Says what amount of goods is left."""
    item, amount = _item_and_amount(Request.of(task, goods))
    text = f"Set {item} to {amount}? Anything less than the records show counts as handed out."
    return Outcome.proposal(
        text, button("Set it", "pantry.count", item, amount), _now(item, task), about=[item]
    )


def set_goods_aside(task: Task, goods: Goods) -> Outcome:
    """Keep or reserve an amount of goods for a day."""
    request = Request.of(task, goods)
    item, amount = _item_and_amount(request)
    if (days := request.days()) is None:
        raise Unsure("For which day?")
    press = button("Set it aside", "pantry.set_aside", item, amount, day=days.last.isoformat())
    text = f"Set aside {amount} of {item} for {words.day(days.last)}?"
    return Outcome.proposal(text, press, _now(item, task), about=[item])


def _item_and_amount(request: Request) -> tuple[Item, Amount]:
    item = finding.item_named(request)
    return item, finding.amount_named(request, item)


def _now(item: Item, task: Task) -> list[tuple[str, str]]:
    return [("The records show", outlook.standing(item, task.now).in_words)]
