"""Fit the weights in language/questions/index.py to the tuning organizations, and print them.

Run it after changing the starter pack, and then check `score.py tuning` against the threshold in match.py.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from score import HERE, load

from handbell.language import embedding
from handbell.language.questions import topics
from handbell.language.questions.index import WEIGHTS, Index
from handbell.language.questions.match import Saved
from handbell.language.questions.meanings import meaning_asked

RIDGE, STEPS, LONGEST_STEP = 0.05, 20, 3
# These tell apart many answers in one topic, and honour learned wordings. The tuning set has too few of either.
NOT_FITTED = {"like the whole": 2.0, "near copy": 3.0}

Table = NDArray[np.float64]


def cases() -> Iterator[tuple[Table, int]]:
    """For each question, a row of signs for each answer and an empty one for none, and which row is right."""
    for path in sorted((HERE / "tuning").glob("*.txt")):
        saved, asked = load(path)
        index = Index([Saved(0, (question,), text) for question, text in saved], kept_in=None)
        answers = [*(text for _, text in saved), None]
        for row in asked:
            vector = meaning_asked(row["text"])
            signs = index.signs(vector, topics.scores(vector))
            yield np.array([[*signs[name], 0] for name in WEIGHTS], float).T, answers.index(row["expect"])


def improved(weights: Table, known: list[tuple[Table, int]]) -> Table:
    """One step of Newton's method."""
    slope, curve = RIDGE * weights, RIDGE * np.eye(len(weights))
    for signs, right in known:
        chances = np.exp(signs @ weights - np.logaddexp.reduce(signs @ weights))
        off = signs - chances @ signs
        slope -= off[right]
        curve += (off.T * chances) @ off
    free, step = [name not in NOT_FITTED for name in WEIGHTS], np.zeros_like(weights)
    step[free] = np.linalg.solve(curve[np.ix_(free, free)], slope[free])
    return weights - step * min(1, LONGEST_STEP / max(abs(step).max(), 1e-9))


if __name__ == "__main__":
    embedding.fetch_model()
    known, fitted = list(cases()), np.array([NOT_FITTED.get(name, 0) for name in WEIGHTS])
    for _ in range(STEPS):
        fitted = improved(fitted, known)
    for name, weight in zip(WEIGHTS, fitted, strict=True):
        print(f"{name}: {weight:.1f}")
