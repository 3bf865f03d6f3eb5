"""What could be known of every donor on one day, as columns of numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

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
    def of(cls, donors: Sequence[Mapping[date, int]]) -> Self:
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
    by_rule: Numbers  # The plain rule's log odds of no gift within the horizon.
    columns: Numbers  # What a model may add to the rule.


def on(history: History, cutoff: int, *, with_timing: bool = True) -> Signs:
    known = history.day <= cutoff
    age = cutoff - history.day[known]
    donor, first, row, count = np.unique(
        history.donor[known], return_index=True, return_inverse=True, return_counts=True
    )
    silence = age[first + count - 1]
    gap = (age[first] - silence) / np.maximum(count - 1, 1)
    steady = np.bincount(row, _on_beat(age, row)) >= np.maximum(0.6 * (count - 2), 2)
    missed = np.where(steady, np.maximum(silence / np.maximum(gap, 7) - 1.25, 0), 0)
    not_due = (count > 2) & (gap > YEAR - 65) & (gap - silence > HORIZON)  # A yearly giver, out of season.
    by_rule = (
        2.5 * not_due
        + np.log((silence + 120) / (np.bincount(row, _weight(age, row)) + 1) / 100)
        + 2.5 * np.log1p(2 * np.minimum(missed, 4))
    )

    def gifts(newest: int, oldest: int) -> Numbers:
        return np.log1p(np.bincount(row, (newest <= age) & (age < oldest)))

    size = np.bincount(row, np.log(history.cents[known] / USUAL_CENTS)) / count
    habits = [np.ones(len(donor)), by_rule, size, count == 1, steady, missed > 0.25]
    timing = [
        np.log1p(silence / 30),
        np.log(count),
        gifts(0, 90),
        gifts(0, YEAR),
        gifts(YEAR - HORIZON, YEAR) > 0,  # The coming season, a year ago,
        gifts(2 * YEAR - HORIZON, 2 * YEAR) > 0,  # and two years ago.
        not_due,
    ]
    columns = np.column_stack([*habits, *(each * with_timing for each in timing)])
    return Signs(donor, count > 1, by_rule, columns)


def _weight(age: NDArray[np.int64], row: NDArray[np.intp]) -> Numbers:
    """What each gift says of a habit. That halves in a year, and is less for a gift just after another."""
    apart = np.ones(len(age))
    apart[1:] = np.where(row[1:] == row[:-1], np.minimum(0.3 - np.diff(age) / 30, 1), 1)
    return apart * 0.5 ** (age / YEAR)


def _on_beat(age: NDArray[np.int64], row: NDArray[np.intp]) -> NDArray[np.bool_]:
    """For each gift, whether the gap before it was much like the one before that."""
    beats = np.zeros(len(age), dtype=np.bool_)
    gaps = -np.diff(age)
    beats[2:] = (row[2:] == row[:-2]) & (gaps[1:] >= 6) & (np.abs(np.diff(gaps)) <= 0.15 * gaps[1:])
    return beats
