"""How well some goods suit a partner. Times are in days from now, and weights in pounds."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass

NEEDED = 1.5  # How much more it counts to meet a need that the partner has named.
FAR_OFF = 30


@dataclass(frozen=True)
class Goods:
    key: int
    category: str
    keeps: str
    quantity: float  # In its own unit, and shared out in whole ones.
    pounds_each: float
    ready: float = 0
    lasts: float = math.inf
    tried: Collection[int] = ()  # Partners who said no to it, or nothing.
    first_choice: int | None = None  # A coordinator's.

    @property
    def pounds(self) -> float:
        return self.quantity * self.pounds_each


@dataclass(frozen=True)
class Taker:
    key: int
    categories: Collection[str]
    needs: Collection[str]
    keeps: Collection[str]
    weekly: float
    room: float  # What is left of that, after what they have had or been asked to take.
    slots: Sequence[float]  # The last moment for a pickup on each day when they could come.
    days_a_week: int = 5
    reliability: float = 1


@dataclass(frozen=True)
class Fit:
    score: float
    most: float  # What they have room for, and can hand out before its date.


def fit(goods: Goods, taker: Taker) -> Fit | None:
    if goods.category not in taker.categories or goods.keeps not in taker.keeps or taker.key in goods.tried:
        return None
    first = bisect_left(taker.slots, goods.ready)
    days_to_use_it = bisect_right(taker.slots, goods.lasts) - first
    most = min(taker.room, taker.weekly / taker.days_a_week * days_to_use_it)
    if days_to_use_it < 1 or most < min(goods.pounds_each, goods.pounds):
        return None
    freshness = 1 - min(taker.slots[first] / min(goods.lasts, FAR_OFF), 1) / 2
    need = NEEDED if goods.category in taker.needs else 1
    chosen = 10 if taker.key == goods.first_choice else 1
    return Fit(taker.reliability * freshness * need * chosen, most)


def ranked(goods: Goods, takers: Sequence[Taker]) -> list[tuple[Taker, float]]:
    """Those who could take it, best first, with their scores."""
    scores = [(taker, found.score) for taker in takers if (found := fit(goods, taker))]
    return sorted(scores, key=lambda each: -each[1])


def reliability(*, yeses: int, asked: int) -> float:
    """Their share of yeses, which starts at three in four and moves slowly."""
    return (yeses + 3) / (asked + 4)
