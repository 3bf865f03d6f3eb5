"""Short ways to stock a pantry in a test."""

from datetime import date
from decimal import Decimal

from handbell.areas.pantry.rules import amounts
from handbell.areas.pantry.stock import counting, items, leaving, outlook, receiving
from handbell.sheets.habits import Habits


def amount(text):
    return amounts.read(str(text), Habits("US"))


class Shelves:
    """A date is a day in March 2027, or a `date`."""

    def __init__(self, office):
        self.office = office

    def item(self, name="Black beans", category="canned", unit="can", **details):
        return items.add(details=items.Details(name, category, unit, **details), **self.office.acting)

    def receive(self, item, how_much, *, use_by=None, best_before=None, code="", dateless=False, **more):
        day = use_by or best_before
        day = date(2027, 3, day) if isinstance(day, int) else day
        label = receiving.Label(day, "use_by" if use_by else "best_before", code, dateless)
        return receiving.receive(
            item=item, amount=amount(how_much), label=label, **more, **self.office.acting
        )

    def hand_out(self, item, how_much, **more):
        return leaving.hand_out(item=item, amount=amount(how_much), **more, **self.office.acting)

    def count(self, item, how_much, **more):
        return counting.count_item(item=item, amount=amount(how_much), **more, **self.office.acting)

    def standing(self, item):
        return outlook.standing(item, self.office.now)

    def left(self, item):
        """In each of its lots, in the order in which they came."""
        return [Decimal(lot.on_hand) for lot in item.lots.order_by("pk")]

    def at_risk(self):
        return [(spare.lot, spare.quantity) for spare in outlook.at_risk(self.office.now)]
