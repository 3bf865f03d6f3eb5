"""Saved answers as vectors, and the evidence that a question asks for each."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from handbell.language.embedding import Vector
from handbell.language.questions import topics
from handbell.language.questions.match import Saved
from handbell.language.questions.meanings import meanings
from handbell.language.questions.wording import sentences

MOST_SENTENCES, MOST_TWINS = 6, 5

# The weights of a logistic model, fitted to benchmarks/questions/tuning. Having no saved answer scores 0.
_SAME_TOPIC, _LIKE_THE_WHOLE, _LIKE_A_SENTENCE, _NEAR_COPY = 9.6, 2.1, 3.7, 3.4
_CLEAR_TOPIC, _START = -3.0, -5.5  # The clearer a question's topic, the more surely an answer must share it.
_COPY_FROM = 0.7

_TWIN_PROFILE = 0.75


class Index:
    """Each answer's wordings, alone and with its text, and each sentence of that text."""

    def __init__(self, saved: Sequence[Saved], kept_in: Path | None) -> None:
        alone = [wording for each in saved for wording in each.wordings]
        whole = [f"{wording}? {each.text}" for each in saved for wording in each.wordings]
        parts = [_telling_sentences(each.text) for each in saved]
        vectors = meanings([*alone, *whole, *(part for each in parts for part in each)], kept_in=kept_in)
        self.alone, self.whole, self.parts = np.split(vectors, [len(alone), 2 * len(alone)])
        self.profiles = topics.profile(topics.scores(self.alone) + topics.scores(self.whole))
        self.first_wording = np.cumsum([0, *(len(each.wordings) for each in saved[:-1])])
        self.first_part = np.cumsum([0, *map(len, parts[:-1])])

    def evidence(self, vector: Vector, scored: Vector) -> Vector:
        """The log of each answer's odds against there being none."""
        by_wording = (
            _SAME_TOPIC * (self.profiles @ topics.profile(scored))
            + _LIKE_THE_WHOLE * (self.whole @ vector)
            + _NEAR_COPY * (self.alone @ vector - _COPY_FROM).clip(0)
        )
        return np.asarray(
            np.maximum.reduceat(by_wording, self.first_wording)
            + _LIKE_A_SENTENCE * np.maximum.reduceat(self.parts @ vector, self.first_part)
            + _CLEAR_TOPIC * scored.max()
            + _START
        )

    def twins_of_best(self, odds: Vector) -> list[int]:
        """The likeliest answer, and then those near it that share its topic."""
        rows = np.argsort(-odds)[:MOST_TWINS]
        profiles = self.profiles[self.first_wording[rows]]
        return list(rows[profiles @ profiles[0] >= _TWIN_PROFILE].tolist())


def _telling_sentences(text: str) -> list[str]:
    """A bare "Yes." says nothing of the subject."""
    return [each for each in sentences(text) if len(each.split()) > 1][:MOST_SENTENCES] or [text]
