"""What could be known of every donor on one day, as columns of numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np
from numpy.typing import NDArray

from handbell.areas.donors.rules.patterns import Fit

Numbers = NDArray[np.float64]
Givings = Sequence[Mapping[date, int]]  # For each donor, what they gave on each day, oldest first.

HORIZON = 180
YEAR = 365
USUAL_CENTS = 4000


@dataclass(frozen=True)
class History:
    """One entry for each donor and day with a gift, in order of donor and then of day."""

    donor: NDArray[np.int64]
    day: NDArray[np.int64]
    cents: NDArray[np.int64]

    @classmethod
    def of(cls, donors: Givings) -> Self:
        return cls(
            np.repeat(np.arange(len(donors)), [len(given) for given in donors]),
            np.array([day.toordinal() for given in donors for day in given], dtype=np.int64),
            np.array([cents for given in donors for cents in given.values()], dtype=np.int64),
        )

    def gave_after(self, cutoff: int) -> NDArray[np.int64]:
        return self.donor[(self.day > cutoff) & (self.day <= cutoff + HORIZON)]


@dataclass(frozen=True)
class Signs:
    """A row for each donor who had given by that day."""

    donor: NDArray[np.int64]
    repeats: NDArray[np.bool_]
    fit: Fit
    by_recency: Numbers
    columns: Numbers  # What a model may add to the odds.

    def log_odds(self, shares: list[float] | None = None) -> Numbers:
        """Of no gift within the horizon. Patterns take a pace as fixed, but one with no beat drifts."""
        drift = (1 - self.fit.on_a_beat(shares)) / 2
        return (1 - drift) * self.fit.log_odds(shares) + drift * self.by_recency


def on(history: History, cutoff: int, *, with_timing: bool = True) -> Signs:
    known = history.day <= cutoff
    age = cutoff - history.day[known]
    donor, first, row, count = np.unique(
        history.donor[known], return_index=True, return_inverse=True, return_counts=True
    )
    last = first + count - 1
    fit = Fit.of(age, last, count, HORIZON)
    by_recency = np.log((age[last] + 120) / (np.bincount(row, _weight(age, row)) + 1) / 100)

    def gifts(newest: int, oldest: int) -> Numbers:
        return np.log1p(np.bincount(row, (newest <= age) & (age < oldest)))

    size = np.bincount(row, np.log(history.cents[known] / USUAL_CENTS)) / count
    habits = [np.ones(len(donor)), size, count == 1]
    timing = [
        fit.log_odds(None),
        by_recency,
        np.log(count),
        gifts(0, 90),
        gifts(0, YEAR),
        gifts(YEAR - HORIZON, YEAR) > 0,  # The coming season, a year ago,
        gifts(2 * YEAR - HORIZON, 2 * YEAR) > 0,  # and two years ago.
    ]
    columns = np.column_stack([*habits, *(each * with_timing for each in timing)])
    return Signs(donor, count > 1, fit, by_recency, columns)


def _weight(age: NDArray[np.int64], row: NDArray[np.intp]) -> Numbers:
    """What each gift says of a habit. That halves in a year, and is less for a gift just after another."""
    apart = np.ones(len(age))
    apart[1:] = np.where(row[1:] == row[:-1], np.minimum(0.3 - np.diff(age) / 30, 1), 1)
    return apart * 0.5 ** (age / YEAR)
