"""The risk of no gift in the next 180 days: a fixed rule, corrected by the organization's own past if that helps."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handbell.areas.donors.rules import signs
from handbell.areas.donors.rules.signs import HORIZON, Givings, History, Numbers, Signs

LESSONS = 4  # A quarter apart, so that they cover every season.
QUARTER = 91
LEAST_OF_EACH = 30  # Repeat donors who gave again, and who did not, for a test to mean anything.
LUCK = 0.1  # Over the root of the number tested, about the gain in score that chance alone can give.
PULL_TO_START = 5.0


@dataclass(frozen=True)
class Method:
    """With no shares, it is the fixed rule. The scores are AUCs from the test that chose it."""

    shares: list[float] | None = None  # Of each pattern of giving.
    weights: list[float] | None = None
    rule_score: float | None = None
    model_score: float | None = None

    def __str__(self) -> str:
        if self.rule_score is None:
            return "Risk comes from a fixed rule, since there is too little history to learn from."
        scores = f"the model scored {self.model_score:.3f} and the rule {self.rule_score:.3f}"
        source = "a model of your own gifts" if self.shares else "a fixed rule, which a model did not beat"
        return f"Risk comes from {source}. Tested on your past, {scores} (0.5 is a guess, and 1 is perfect)."


class Lesson(NamedTuple):
    """A day in the past, and who gave nothing in the horizon after it."""

    signs: Signs
    log_odds: Numbers  # By the shares that could have been learned by then.
    lapsed: NDArray[np.bool_]


def choose(donors: Givings, today: date) -> Method:
    """Score the rule and the model as things stood one horizon ago, against what followed."""
    history = History.of(donors)
    lessons = _lessons(history, today)
    if not lessons:
        return Method()
    latest, by_shares, lapsed = lessons[0]
    tested = latest.repeats
    if min(lapsed[tested].sum(), (~lapsed[tested]).sum()) < LEAST_OF_EACH:
        return Method()
    by_weights = by_shares.copy()
    for half in (0, 1):  # Weights are learned from who lapsed, so each half is tested on the other's.
        unseen = latest.donor % 2 == half
        by_weights[unseen] += latest.columns[unseen] @ _fit(lessons, leaving_out=half)
    rule, model, weighted = (
        auc(scores[tested], lapsed[tested]) for scores in (latest.log_odds(), by_shares, by_weights)
    )
    shares = signs.on(history, _end(history, today)).fit.shares()
    if weighted > max(rule, model) + LUCK / np.sqrt(tested.sum()):
        return Method(shares, _fit(lessons).tolist(), rule, weighted)
    return Method(shares if model > rule else None, None, rule, model)


def rate(donors: Givings, today: date, method: Method) -> list[float]:
    """From 0 to 1 for each donor, all of whom must have given by today."""
    if not donors:
        return []
    now = signs.on(History.of(donors), today.toordinal())
    correction = now.columns @ np.array(method.weights) if method.weights else 0
    risks: list[float] = _chance(now.log_odds(method.shares) + correction).round(6).tolist()
    return risks


def auc(scores: Numbers, lapsed: NDArray[np.bool_]) -> float:
    """The chance that a donor who lapsed is scored above one who did not."""
    stayed, gone = np.sort(scores[~lapsed]), scores[lapsed]
    below = np.searchsorted(stayed, gone, "left") + np.searchsorted(stayed, gone, "right")
    return float(below.mean() / (2 * len(stayed)))


def _end(history: History, today: date) -> int:
    """Learning stops at the last gift, since silence after it may be only an old export."""
    return min(today.toordinal(), int(history.day.max()))


def _lessons(history: History, today: date) -> list[Lesson]:
    """Newest first."""
    if not len(history.day):
        return []
    newest = _end(history, today) - HORIZON
    cutoffs = range(newest, int(history.day.min()) + QUARTER, -QUARTER)[:LESSONS]
    # What one season teaches about timing misleads in the next, and no test within that season can show it.
    timed = len(cutoffs) >= LESSONS - 1
    then = [(signs.on(history, cutoff, with_timing=timed), history.gave_after(cutoff)) for cutoff in cutoffs]
    return [Lesson(each, each.log_odds(each.fit.shares()), ~np.isin(each.donor, gave)) for each, gave in then]


def _fit(lessons: list[Lesson], leaving_out: int | None = None) -> Numbers:
    """Logistic regression by Newton's method. It starts from the patterns' odds, and leaves them only on evidence."""
    used = np.concatenate([each.signs.donor % 2 != leaving_out for each in lessons])
    columns = np.concatenate([each.signs.columns for each in lessons])[used]
    start = np.concatenate([each.log_odds for each in lessons])[used]
    lapsed = np.concatenate([each.lapsed for each in lessons])[used]
    weights = np.zeros(columns.shape[1])
    for _ in range(25):
        chance = _chance(start + columns @ weights)
        slope = columns.T @ (chance - lapsed) + PULL_TO_START * weights
        curve = (columns.T * (chance * (1 - chance))) @ columns + PULL_TO_START * np.eye(len(weights))
        step = np.linalg.solve(curve, slope)
        size = np.abs(step).max()
        weights -= step / max(size, 1)  # A full step from a poor start can overshoot.
        if size < 1e-3:
            break
    return weights


def _chance(log_odds: Numbers) -> Numbers:
    chance: Numbers = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return chance
