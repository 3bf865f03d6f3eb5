"""Finding the saved answer that a question asks for, or finding that there is none."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from handbell.language import embedding
from handbell.language.embedding import Vector
from handbell.language.questions import topics
from handbell.language.questions.match import SURE, Candidate, Match, Saved
from handbell.language.questions.meanings import meaning, meanings
from handbell.language.questions.wording import gist, sentences, stems

log = logging.getLogger(__name__)

MOST_NEAREST = 5
MOST_SENTENCES = 6

# The weights of a logistic model, fitted to benchmarks/questions/tuning. Having no saved answer scores 0.
_SAME_TOPIC, _LIKE_THE_WHOLE, _LIKE_A_SENTENCE, _NEAR_COPY = 9.6, 2.1, 3.7, 3.4
_CLEAR_TOPIC, _START = -3.0, -5.5  # The clearer a question's topic, the more surely an answer must share it.
_COPY_FROM = 0.7

_SAME_MEANING, _SAME_PROFILE, _RELATED_MEANING = 0.85, 0.9, 0.4


class Matcher:
    """Built once for a set of saved answers. Without the model, it is sure only of wordings that it knows."""

    def __init__(self, saved: Sequence[Saved], *, kept_in: Path | None = None) -> None:
        self.saved, self.kept_in = saved, kept_in

    def match(self, text: str) -> Match:
        chances, topic = self._by_meaning(text) or self._by_words(text)
        if copies := self._by_gist.get(gist(text)):
            chances *= 1 - SURE
            chances[list(copies)] = 1 / len(copies)
        order = np.argsort(-chances, kind="stable")[:MOST_NEAREST]
        return Match([Candidate(self.saved[row].id, float(chances[row])) for row in order], topic)

    def _by_meaning(self, text: str) -> tuple[Vector, str] | None:
        if not embedding.has_model():
            return None
        try:
            vector = meaning(text)
            scored = topics.scores(vector)
            odds = np.exp(self._index.evidence(vector, scored)) if self.saved else np.zeros(0, np.float32)
        except Exception:  # With a damaged model, questions must still reach a person.
            log.exception("The reading model failed. Delete %s to fetch it again", embedding.model_folder())
            return None
        return odds / (1 + odds.sum()), topics.clear_topic(scored)

    def _by_words(self, text: str) -> tuple[Vector, str]:
        topic, asked = topics.listed_topic(text), stems(gist(text))
        shared = np.array([len(asked & said) / (len(asked) + 1) for said in self._stems], np.float32)
        tied = np.array([bool(topic) and topic in listed for listed in self._listed_topics], np.bool_)
        return np.maximum(shared * SURE, tied / max(tied.sum(), 1)), topic

    @cached_property
    def _index(self) -> "_Index":
        return _Index(self.saved, self.kept_in)

    @cached_property
    def _by_gist(self) -> dict[str, set[int]]:
        rows: dict[str, set[int]] = {}
        for row, saved in enumerate(self.saved):
            for wording in filter(None, map(gist, saved.wordings)):
                rows.setdefault(wording, set()).add(row)
        return rows

    @cached_property
    def _stems(self) -> list[frozenset[str]]:
        return [stems(" ".join(map(gist, (*saved.wordings, saved.text)))) for saved in self.saved]

    @cached_property
    def _listed_topics(self) -> list[set[str]]:
        return [set(map(topics.listed_topic, saved.wordings)) for saved in self.saved]


class _Index:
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


def _telling_sentences(text: str) -> list[str]:
    """A bare "Yes." says nothing of the subject."""
    return [each for each in sentences(text) if len(each.split()) > 1][:MOST_SENTENCES] or [text]


def same_question(text: str, others: Sequence[str]) -> int | None:
    """The place among `others` of one that a single reply would also answer."""
    if gist(text) in (gists := [gist(other) for other in others]):
        return gists.index(gist(text))
    if not others or not embedding.has_model():
        return None
    vector, *rest = (meaning(each) for each in (text, *others))
    alike = np.array(rest) @ vector
    profiles = topics.profile(topics.scores(np.array([vector, *rest])))
    same = (alike >= _SAME_MEANING) | (
        (profiles[1:] @ profiles[0] >= _SAME_PROFILE) & (alike >= _RELATED_MEANING)
    )
    return int((alike * same).argmax()) if same.any() else None
