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

# A logistic model, in which having no saved answer scores 0. benchmarks/questions/fit.py prints these.
WEIGHTS = {
    "same topic": 8.0,
    "related topics": 5.3,
    "like the whole": 2.0,
    "near copy": 3.0,
    "like a sentence": 3.3,
    "like the other answers": -16.0,  # At an animal shelter, sounding like dogs says little.
    "clear topic": -3.5,  # The clearer a question's topic, the more surely an answer must share it.
    "start": -4.3,
}
_COPY_FROM = 0.7
# While there are few other answers, some imagined ones of the usual likeness make up the number.
_IMAGINED, _USUAL_LIKENESS = 5, 0.2

_TWIN_PROFILE = 0.75


class Index:
    """Each answer's wordings, alone and with its text, and each sentence of that text."""

    def __init__(self, saved: Sequence[Saved], kept_in: Path | None) -> None:
        alone = [wording for each in saved for wording in each.wordings]
        whole = [f"{wording}? {each.text}" for each in saved for wording in each.wordings]
        parts = [_telling_sentences(each.text) for each in saved]
        vectors = meanings([*alone, *whole, *(part for each in parts for part in each)], kept_in=kept_in)
        self.alone, self.whole, self.parts = np.split(vectors, [len(alone), 2 * len(alone)])
        scored = topics.scores(self.alone) + topics.scores(self.whole)
        self.profiles, self.broad_profiles = topics.profile(scored), topics.broad_profile(scored)
        self.first_wording = np.cumsum([0, *(len(each.wordings) for each in saved[:-1])])
        self.answer_of = np.arange(len(saved)).repeat([len(each.wordings) for each in saved])
        self.first_part = np.cumsum([0, *map(len, parts[:-1])])

    def evidence(self, vector: Vector, scored: Vector) -> Vector:
        """The log of each answer's odds against there being none."""
        signs = self.signs(vector, scored)
        return np.asarray(sum(weight * signs[name] for name, weight in WEIGHTS.items()))

    def signs(self, vector: Vector, scored: Vector) -> dict[str, Vector]:
        """Each answer is judged by the wording of it that fits best."""
        by_wording = {
            "same topic": self.profiles @ topics.profile(scored),
            "related topics": self.broad_profiles @ topics.broad_profile(scored),
            "like the whole": self.whole @ vector,
            "near copy": (self.alone @ vector - _COPY_FROM).clip(0),
        }
        fits = sum(WEIGHTS[name] * sign for name, sign in by_wording.items())
        best = np.lexsort((-np.asarray(fits), self.answer_of))[self.first_wording]
        alike = by_wording["like the whole"][self.first_wording]
        others = (alike.sum() - alike + _IMAGINED * _USUAL_LIKENESS) / (len(alike) - 1 + _IMAGINED)
        return {name: sign[best] for name, sign in by_wording.items()} | {
            "like a sentence": np.maximum.reduceat(self.parts @ vector, self.first_part),
            "like the other answers": others,
            "clear topic": np.full_like(alike, scored.max()),
            "start": np.ones_like(alike),
        }

    def twins_of_best(self, odds: Vector) -> list[int]:
        """The likeliest answer, and then those near it that share its topic."""
        rows = np.argsort(-odds)[:MOST_TWINS]
        profiles = self.profiles[self.first_wording[rows]]
        return list(rows[profiles @ profiles[0] >= _TWIN_PROFILE].tolist())


def _telling_sentences(text: str) -> list[str]:
    """A bare "Yes." says nothing of the subject."""
    return [each for each in sentences(text) if len(each.split()) > 1][:MOST_SENTENCES] or [text]
