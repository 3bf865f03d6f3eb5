"""Sharing out a total weight among the items that it probably came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from handbell.areas.pantry.rules.outlook import WINDOW_DAYS


@dataclass(frozen=True)
class Pile:
    quantity: Decimal
    pounds_each: Decimal
    whole: bool  # It is counted, and nobody hands out part of a can.
    rate: Decimal | None

    @property
    def pace(self) -> Decimal:
        """Pounds a day. What has no rate yet is taken to last as long as a rate looks back."""
        return (self.rate or self.quantity / WINDOW_DAYS) * self.pounds_each


def spread(pounds: Decimal, piles: Sequence[Pile]) -> list[Decimal]:
    """How much of each pile went: in proportion to its pace, and never more than there is.

    Those that would run out soonest go first, so that the others make up what they lack.
    """
    taken, pace = [Decimal(0)] * len(piles), sum(pile.pace for pile in piles)
    for index, pile in sorted(enumerate(piles), key=lambda each: _days_in(each[1])):
        share = max(pounds, Decimal(0)) * pile.pace / max(pace, pile.pace) / pile.pounds_each
        taken[index] = min(round(share, 0 if pile.whole else 3), pile.quantity)
        pounds -= taken[index] * pile.pounds_each
        pace -= pile.pace
    return taken


def _days_in(pile: Pile) -> Decimal:
    return pile.quantity * pile.pounds_each / pile.pace
