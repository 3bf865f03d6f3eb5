"""Patterns of giving, and how well each explains a donor's gifts.

A pattern gives the chance of each gap from one gift to the next. Those chances add up to less than 1, and what is
left is the chance of leaving for good. So silence is evidence too, and Bayes' rule does the rest.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float32]

LONGEST_GAP = 1500
GAPS_WEIGHED = 24
PULL_TO_USUAL = 30  # The usual shares count for this many donors.
# The days between the gifts of a standing habit, and how common it is.
BEATS = {7: 0.1, 14: 0.1, 30.4: 1, 61: 0.1, 91: 0.4, 182: 0.2, 365: 0.6}
STAYS = {120: 0.15, 400: 0.35, 1500: 0.5}  # The days for which donors last on average, and how commonly.

_DAYS = np.arange(1, LONGEST_GAP + 1)


class Patterns(NamedTuple):
    """A column for each pattern, and a row for each number of days from 0."""

    log_gap: Table  # The chance that the next gift comes after just so long.
    quiet: Table  # The chance that none has come by then.
    usual_shares: Table
    has_beat: Table


@dataclass(frozen=True)
class Fit:
    """A row for each donor: the likelihood of their gifts under each pattern, and then of their silence."""

    so_far: Table
    beyond: Table  # With the silence lasting through the horizon.

    @classmethod
    def of(
        cls, age: NDArray[np.int64], last: NDArray[np.intp], count: NDArray[np.intp], horizon: int
    ) -> Self:
        """From the age of every gift, and each donor's last place in that array and number of gifts."""
        patterns = _patterns()
        logs = np.zeros((len(last), len(patterns.usual_shares)), np.float32)
        for back in range(GAPS_WEIGHED):
            rows = np.flatnonzero(count > back + 1)
            at = last[rows] - back
            logs[rows] += patterns.log_gap[np.minimum(age[at - 1] - age[at], LONGEST_GAP)]
        gifts = np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), -40))
        silence = np.minimum(age[last], LONGEST_GAP - horizon)
        return cls(gifts * patterns.quiet[silence], gifts * patterns.quiet[silence + horizon])

    def shares(self) -> list[float]:
        """How common each pattern is among these donors, by expectation-maximization."""
        usual = _patterns().usual_shares
        shares: NDArray[np.floating] = usual
        for _ in range(40):
            claimed = shares * ((1 / (self.so_far @ shares)) @ self.so_far)
            shares = (claimed + PULL_TO_USUAL * usual) / (len(self.so_far) + PULL_TO_USUAL)
        found: list[float] = shares.tolist()
        return found

    def log_odds(self, shares: list[float] | None) -> NDArray[np.float64]:
        """Of no gift within the horizon."""
        among = _given_or_usual(shares)
        chance = np.clip((self.beyond @ among) / (self.so_far @ among), 1e-4, 1 - 1e-4).astype(np.float64)
        return np.log(chance / (1 - chance))

    def on_a_beat(self, shares: list[float] | None) -> Table:
        """The chance that theirs is a standing habit, such as a monthly gift."""
        among = _given_or_usual(shares)
        chance: Table = (self.so_far @ (among * _patterns().has_beat)) / (self.so_far @ among)
        return chance


def _given_or_usual(shares: list[float] | None) -> Table:
    return np.array(shares, np.float32) if shares else _patterns().usual_shares


@cache
def _patterns() -> Patterns:
    whims, beats = list(_whims()), list(_beats())
    every = [
        (gaps * np.exp(-_DAYS / stay), common * share)
        for gaps, common in whims + beats
        for stay, share in STAYS.items()
    ]
    gaps = np.pad(np.column_stack([gaps for gaps, _ in every]), ((1, 0), (0, 0))) + 1e-9
    shares = np.array([share for _, share in every])
    has_beat = np.arange(len(every)) >= len(whims) * len(STAYS)
    tables = (np.log(gaps), 1 - gaps.cumsum(axis=0), shares / shares.sum(), has_beat)
    return Patterns(*(table.astype(np.float32) for table in tables))


def _whims() -> Iterator[tuple[NDArray[np.float64], float]]:
    """The gaps of someone who stays and keeps no calendar, and how common such a donor is."""
    for mean in 7 * 1.7 ** np.arange(10):
        common = np.exp(-(np.log(mean / 150) ** 2) / 3)
        yield _at_random(mean), common
        yield 0.75 * _at_random(1.3 * mean) + 0.25 * _at_random(7), common / 2  # In bursts.
        yield 0.9 * _around(mean, 0.5) + 0.1 * _at_random(mean), common / 3  # Fairly evenly.


def _beats() -> Iterator[tuple[NDArray[np.float64], float]]:
    for beat, common in BEATS.items():  # Now and then, a gift is missed or added.
        yield 0.92 * _around(beat, 0.08) + 0.04 * (_around(2 * beat, 0.04) + _at_random(beat)), common
    yield 0.65 * _around(355, 0.08) + 0.25 * _at_random(25) + 0.1 * _at_random(365), 0.3  # One season a year.


def _at_random(mean: float) -> NDArray[np.float64]:
    gaps: NDArray[np.float64] = np.exp(-_DAYS / mean) * np.expm1(1 / mean)
    return gaps


def _around(usual: float, slack: float) -> NDArray[np.float64]:
    bell = np.exp(-(np.log(_DAYS / usual) ** 2) / (2 * slack**2)) / _DAYS
    gaps: NDArray[np.float64] = bell / bell.sum()
    return gaps
