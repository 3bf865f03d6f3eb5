"""A simulated pantry and its partners. Every assumption is a constant here. All quantities are pounds."""

import math
import random
from dataclasses import dataclass, field

# Category: its share of the items, and the range of days that a lot has left when it comes.
SHELF_LIFE = {
    "produce": (8, (4, 14)),
    "bakery": (3, (3, 7)),
    "dairy": (4, (5, 16)),
    "meat": (2, (3, 8)),
    "canned": (4, (20, 120)),
    "dry": (3, (20, 120)),
}
COLD = {"dairy", "meat"}
DAILY_USE = (
    2,
    20,
)  # Of one item. Each day's demand is that, times a draw with a mean of 1 and a spread of 50%.
DELIVERIES_A_WEEK = 1.2  # Of one item. Their sizes are log-normal, so there are gluts.
GLUT = 0.8
PARTNER_WEEK = (60, 300)
PARTNER_DAYS = (
    1,
    5,
)  # On each, a partner can hand out an equal part of its week. What expires there is waste too.
PARTNER_YES = (0.55, 0.95)
TAKES_A_CATEGORY, NEEDS_IT, HAS_A_FRIDGE = 0.7, 0.2, 0.6


@dataclass(eq=False)
class Item:
    category: str
    rate: float
    lots: list["Lot"] = field(default_factory=list)
    used: list[float] = field(default_factory=list)


@dataclass(eq=False)
class Lot:
    key: int
    item: Item
    left: float
    last_day: int
    promised: float = 0
    tried: set[int] = field(default_factory=set)
    rang: bool = False


@dataclass(eq=False)
class Partner:
    key: int
    categories: set[str]
    needs: set[str]
    keeps: set[str]
    weekly: float
    days: list[int]
    keenness: float
    taken: list[tuple[int, float]] = field(default_factory=list)  # The day of the pickup, and the weight.
    shelf: list[list[float]] = field(default_factory=list)  # The last day, and the weight.
    asked_on: list[int] = field(default_factory=list)
    yeses: int = 0
    asked: int = 0

    def room(self, today):
        return self.weekly - sum(weight for day, weight in self.taken if day > today - 7)

    def open_days(self, today):
        return [day for day in range(today + 1, today + 35) if day % 7 in self.days]


def items(dice):
    kinds = [category for category, (count, _) in SHELF_LIFE.items() for _ in range(count)]
    return [Item(category, dice.uniform(*DAILY_USE)) for category in kinds]


def partners(dice, count):
    return [_partner(key, dice) for key in range(count)]


def _partner(key, dice):
    categories = [category for category in SHELF_LIFE if dice.random() < TAKES_A_CATEGORY]
    return Partner(
        key=key,
        categories=set(categories),
        needs={category for category in categories if dice.random() < NEEDS_IT},
        keeps={"dry", "chilled"} if dice.random() < HAS_A_FRIDGE else {"dry"},
        weekly=dice.uniform(*PARTNER_WEEK),
        days=dice.sample(range(5), dice.randint(*PARTNER_DAYS)),
        keenness=dice.uniform(*PARTNER_YES),
    )


def delivery(item, today, supply, dice, key):
    """On average, `supply` times what the pantry itself hands out."""
    if dice.random() >= DELIVERIES_A_WEEK / 7:
        return None
    mean = supply * item.rate * 7 / DELIVERIES_A_WEEK
    size = math.ceil(dice.lognormvariate(math.log(mean) - GLUT**2 / 2, GLUT))
    return Lot(key, item, size, today + dice.randint(*SHELF_LIFE[item.category][1]))


def demand(item, dice):
    return round(item.rate * dice.gammavariate(4, 1 / 4))


def says_yes(partner, lot, seed):
    """The same partner gives the same answer about the same lot, whichever way it is planned."""
    return random.Random(f"{seed} {partner.key} {lot.key}").random() < partner.keenness
