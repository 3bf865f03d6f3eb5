"""Finding the saved answer that a question asks for, or finding that there is none."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from handbell.language import embedding
from handbell.language.embedding import Vector
from handbell.language.questions import topics
from handbell.language.questions.index import Index
from handbell.language.questions.match import SURE, Candidate, Match, Saved
from handbell.language.questions.meanings import meaning_asked
from handbell.language.questions.wording import gist, stems

log = logging.getLogger(__name__)

MOST_NEAREST = 5
# The odds of a twin that the question passes over, and the most by which one that it doesn't name may lead.
_NOT_NAMED, _MOST_UNNAMED_LEAD = 0.05, 4.0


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
            vector = meaning_asked(text)
            scored = topics.scores(vector)
            odds = np.exp(self._index.evidence(vector, scored)) if self.saved else np.zeros(0, np.float32)
        except Exception:  # With a damaged model, questions must still reach a person.
            log.exception("The reading model failed. Delete %s to fetch it again", embedding.model_folder())
            return None
        odds = self._told_apart(odds, stems(gist(text)))
        return odds / (1 + odds.sum()), topics.listed_topic(text) or topics.clear_topic(scored)

    def _told_apart(self, odds: Vector, asked: frozenset[str]) -> Vector:
        """Between answers in one topic, such as parking for guests and for volunteers, a word of their own decides."""
        twins = self._index.twins_of_best(odds) if self.saved else []
        said = {row: stems(" ".join(map(gist, self.saved[row].wordings))) for row in twins}
        own = {row: said[row].difference(*(said[other] for other in twins if other != row)) for row in twins}
        named = [row for row in twins if own[row] & asked]
        if len(twins) > 1 and len(named) == 1:
            odds[[row for row in twins if row not in named]] *= _NOT_NAMED
        elif len(twins) > 1 and not named and own[twins[0]]:
            odds[twins[0]] = min(odds[twins[0]], _MOST_UNNAMED_LEAD * odds[twins[1]])
        return odds

    def _by_words(self, text: str) -> tuple[Vector, str]:
        topic, asked = topics.listed_topic(text), stems(gist(text))
        shared = np.array([len(asked & said) / (len(asked) + 1) for said in self._stems], np.float32)
        tied = np.array([bool(topic) and topic in listed for listed in self._listed_topics], np.bool_)
        return np.maximum(shared * SURE, tied / max(tied.sum(), 1)), topic

    @cached_property
    def _index(self) -> Index:
        return Index(self.saved, self.kept_in)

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
