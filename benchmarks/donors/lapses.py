"""How well lapses are ranked on simulated histories of several shapes: python benchmarks/donors/lapses.py"""

import random
from datetime import date, timedelta
from statistics import mean

import numpy as np

from handbell.areas.donors.rules import risk
from handbell.areas.donors.rules.signs import HORIZON, History

START = date(2020, 1, 1)
SEASON = [0.6, 0.5, 0.7, 0.8, 0.9, 0.6, 0.4, 0.4, 0.8, 1.0, 1.8, 3.5]  # By month. Most giving is at year end.


def month_of(day):
    return (START + timedelta(day)).month


def casual(dice, first, end, season=None):
    """Gifts at random, at the donor's own rate, until they leave for good."""
    rate, leaves = dice.gammavariate(1.2, 1 / 100), first + dice.expovariate(1 / 500)
    day = first
    yield first
    while (day := day + dice.expovariate(rate * 3.5)) < min(end, leaves):
        if dice.random() * 3.5 < (season[month_of(int(day)) - 1] if season else 1):
            yield int(day)


def seasonal(dice, first, end):
    return casual(dice, first, end, SEASON)


def regular(every, stays, slack):
    def gifts(dice, first, end):
        day = first
        while day < end:
            yield max(0, round(day + dice.uniform(-slack, slack)))
            day += every
            if dice.random() > stays:
                return

    return gifts


def december(dice, first, end):
    for day in regular(365, 0.7, 15)(dice, first // 365 * 365 + 345, end):
        yield from [day - dice.randint(5, 40), day] if dice.random() < 0.3 else [day]


monthly, quarterly, yearly = regular(30.4, 0.96, 1), regular(91, 0.9, 6), regular(365, 0.7, 20)
SHAPES = {
    "casual": [casual],
    "seasonal": [seasonal],
    "monthly": [monthly, monthly, casual],
    "mixed": [seasonal, seasonal, monthly, quarterly, yearly, december, december],
}


def trial(kinds, donors, known, seed):
    """AUCs among repeat donors: days of silence, silence against their own gap, the rule, and what was chosen."""
    dice, today = random.Random(seed), START + timedelta(known)
    lives = [
        sorted(set(dice.choice(kinds)(dice, dice.randrange(known), known + HORIZON))) for _ in range(donors)
    ]
    lives = [life for life in lives if life and life[0] <= known]
    past = [[day for day in life if day <= known] for life in lives]
    history = History.of([{START + timedelta(day): 2500 for day in days} for days in past])
    method = risk.choose(history, today)
    silence = np.array([known - days[-1] for days in past], dtype=float)
    gap = np.array([(days[-1] - days[0]) / max(len(days) - 1, 1) for days in past])
    lapsed = np.array([not any(known < day <= known + HORIZON for day in life) for life in lives])
    repeats = np.array([len(days) > 1 for days in past])
    ours = [np.array(risk.rate(history, today, each)) for each in (risk.Method(), method)]
    scores = [risk.auc(each[repeats], lapsed[repeats]) for each in (silence, silence / (gap + 15), *ours)]
    return [*scores, bool(method.weights)]


if __name__ == "__main__":
    print("shape     donors  days  silence  own gap   rule  chosen  model used")
    for shape, kinds in SHAPES.items():
        for donors, known in ((300, 365), (4000, 365), (300, 1250), (4000, 1250), (4000, 1380)):
            *scores, used = map(
                mean, zip(*(trial(kinds, donors, known, seed) for seed in range(3)), strict=True)
            )
            print(f"{shape:9} {donors:6} {known:5}", *(f"{score:7.3f}" for score in scores), f"{used:10.0%}")
