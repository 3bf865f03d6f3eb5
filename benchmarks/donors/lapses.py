"""How well lapses are ranked on simulated histories of several shapes: python benchmarks/donors/lapses.py

Each kind of donor can live a life, and can give the risk that someone who knew the kind would work out from the gifts.
No real method is told the kind, so that score is a ceiling.
"""

import math
import random
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import numpy as np

from handbell.areas.donors.rules import risk
from handbell.areas.donors.rules.signs import HORIZON

START = date(2020, 1, 1)
SEASON = (0.6, 0.5, 0.7, 0.8, 0.9, 0.6, 0.4, 0.4, 0.8, 1.0, 1.8, 3.5)  # By month. Most giving is at year end.
RATES = np.geomspace(1e-4, 0.2, 40)[:, None]


@dataclass
class Casual:
    """Gifts at random, at the donor's own rate, until they leave for good."""

    shape: float = 1.2
    scale: float = 1 / 100
    stay: int = 500
    season: tuple = (1,) * 12

    @cached_property
    def pace(self):
        return np.array([self.season[(START + timedelta(day)).month - 1] for day in range(2000)])

    def life(self, dice, first, end):
        rate, leaves = dice.gammavariate(self.shape, self.scale), first + dice.expovariate(1 / self.stay)
        day, most = first, max(self.season)
        yield first
        while (day := day + dice.expovariate(rate * most)) < min(end, leaves):
            if dice.random() * most < self.pace[int(day)]:
                yield int(day)

    def risk(self, days, today):
        exposure = self.pace[days[0] : days[-1]].sum()
        belief = RATES ** (self.shape + len(days) - 1) * np.exp(-RATES * (exposure + 1 / self.scale))
        giving = RATES * self.pace[days[-1] : today + HORIZON]
        hazard = giving + 1 / self.stay
        ends = np.exp(hazard - hazard.cumsum(axis=1)) * -np.expm1(-hazard)
        next_gift = (belief * ends * giving / hazard).sum(axis=0) / belief.sum()
        return (1 - next_gift.sum()) / (1 - next_gift[:-HORIZON].sum())


@dataclass
class Regular:
    every: float
    stays: float
    slack: int
    in_december: bool = False

    def life(self, dice, first, end):
        day = first // 365 * 365 + 345 if self.in_december else first
        while day < end:
            yield (gift := max(0, round(day + dice.uniform(-self.slack, self.slack))))
            if self.in_december and dice.random() < 0.3:
                yield gift - dice.randint(5, 40)
            day += self.every
            if dice.random() > self.stays:
                return

    def risk(self, days, today):
        due = days[-1] + self.every - today
        come, coming = np.clip(0.5 + (np.array([0, HORIZON]) - due) / (4 * self.slack), 0, 1) * self.stays
        return (1 - coming) / (1 - come)


class Drifting:
    """Interest wanders, and on the whole fades. None of Handbell's patterns is like this, and it has no ceiling."""

    def life(self, dice, first, end):
        rate, interest = dice.gammavariate(0.9, 1 / 90), dice.gauss(0.3, 0.8)
        yield first
        for day in range(first, end, 10):
            interest = 0.95 * interest + dice.gauss(-0.03, 0.3)
            if dice.expovariate(rate * math.exp(interest)) < 10:
                yield day + dice.randrange(10)

    def risk(self, days, today):
        return math.nan


seasonal, monthly, december = Casual(season=SEASON), Regular(30.4, 0.96, 1), Regular(365, 0.7, 15, True)
SHAPES = {
    "casual": [Casual()],
    "loyal": [Casual(0.6, 1 / 60, 2000)],
    "seasonal": [seasonal],
    "monthly": [monthly, monthly, Casual()],
    "mixed": [seasonal, seasonal, monthly, Regular(91, 0.9, 6), Regular(365, 0.7, 20), december, december],
    "drifting": [Drifting()],
}


def trial(kinds, donors, known, seed):
    """AUCs among repeat donors, and whether the model was used."""
    dice, today = random.Random(seed), START + timedelta(known)
    drawn = dice.choices(kinds, k=donors)
    lives = [(kind, sorted(set(kind.life(dice, dice.randrange(known), known + HORIZON)))) for kind in drawn]
    lives = [(kind, life) for kind, life in lives if life and life[0] <= known]
    past = [[day for day in life if day <= known] for _, life in lives]
    history = [{START + timedelta(day): 2500 for day in days} for days in past]
    method = risk.choose(history, today)
    silence = np.array([known - days[-1] for days in past], dtype=float)
    gap = np.array([(days[-1] - days[0]) / max(len(days) - 1, 1) for days in past])
    lapsed = np.array([not any(known < day <= known + HORIZON for day in life) for _, life in lives])
    repeats = np.array([len(days) > 1 for days in past])
    ours = [np.array(risk.rate(history, today, each)) for each in (risk.Method(), method)]
    best = np.array([kind.risk(days, known) for (kind, _), days in zip(lives, past, strict=True)])
    scores = [
        math.nan if np.isnan(each).any() else risk.auc(each[repeats], lapsed[repeats])
        for each in (silence, silence / (gap + 15), *ours, best)
    ]
    return [*scores, bool(method.shares)]


if __name__ == "__main__":
    print("shape     donors  days silence own gap    rule  chosen ceiling model used")
    for shape, kinds in SHAPES.items():
        for donors, known in ((300, 365), (4000, 365), (4000, 1250)):
            *scores, used = np.mean([trial(kinds, donors, known, seed) for seed in range(3)], axis=0)
            print(f"{shape:9} {donors:6} {known:5}", *(f"{score:7.3f}" for score in scores), f"{used:10.0%}")
