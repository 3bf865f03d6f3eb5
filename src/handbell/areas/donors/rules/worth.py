"""Which late donors are most worth a letter."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from statistics import median
from typing import NamedTuple

HALF_LIFE = 180  # Days. The longer ago a lapse began, the less a letter can do about it.


class Lapse(NamedTuple):
    person_id: int
    late_on: date
    risk: float
    year_cents: int
    currency: str
    source: str


def best_first(lapses: Sequence[Lapse], today: date) -> list[Lapse]:
    """By risk times value. A year's giving is measured against others' in its own currency."""
    amounts = defaultdict(list)
    for lapse in lapses:
        amounts[lapse.currency].append(lapse.year_cents)
    usual = {currency: median(cents) for currency, cents in amounts.items()}

    def worth(lapse: Lapse) -> float:
        fading: float = 0.5 ** ((today - lapse.late_on).days / HALF_LIFE)
        return lapse.risk * lapse.year_cents / usual[lapse.currency] * fading

    return sorted(lapses, key=worth, reverse=True)
