"""How much a text sounds like each topic of the starter pack, by kernel ridge regression over its wordings.

The whole row of scores matters, and not only its peak: two wordings of a question that is in no topic still
resemble the same topics in the same proportions.
"""

from functools import cache
from threading import Lock

import numpy as np

from handbell.language import embedding
from handbell.language.embedding import Vector
from handbell.language.questions import meanings, pack
from handbell.language.questions.wording import gist

_SHARPNESS, _RIDGE = 2.0, 0.3
_CLEAR_SCORE, _CLEAR_LEAD = 0.3, 2.0
# Questions that come together wait for one learning of the pack, which takes much memory.
_learning = Lock()


def scores(vectors: Vector) -> Vector:
    """For each row, a score for each topic: near 1 for the topic's own wordings, and near 0 for others."""
    with _learning:
        fit = _fit()
    return np.asarray(_likeness(vectors, fit["wordings"]) @ fit["weights"])


def profile(scored: Vector) -> Vector:
    """Scores as unit vectors, so that the product of two says how alike their topics are."""
    leaning = scored.clip(0)
    return np.asarray(leaning / np.linalg.norm(leaning, axis=-1, keepdims=True).clip(1e-6))


def broad_profile(scored: Vector) -> Vector:
    """A profile in which the lesser topics count for more."""
    return profile(np.sqrt(scored.clip(0)))


def clear_topic(scored: Vector) -> str:
    second, best = np.argsort(scored)[-2:]
    clear = scored[best] >= max(_CLEAR_SCORE, scored[second] * _CLEAR_LEAD)
    return list(pack.topics())[best] if clear else ""


def listed_topic(text: str) -> str:
    """The topic that has this very wording. It needs no model."""
    return _by_wording().get(gist(text), "")


@cache
def _by_wording() -> dict[str, str]:
    return {gist(wording): topic.name for topic in pack.topics().values() for wording in topic.wordings}


def _likeness(these: Vector, those: Vector) -> Vector:
    return np.asarray(np.exp(_SHARPNESS * (these @ those.T - 1)))


@cache
def _fit() -> dict[str, Vector]:
    """Learning takes some seconds, so the result is kept beside the model."""
    topics = list(pack.topics().values())
    path = embedding.model_folder() / f"topics-{meanings.key_of(repr((topics, _SHARPNESS, _RIDGE)))}.npz"
    if not (fit := meanings.load(path)):
        wordings = np.array([meanings.meaning(each) for topic in topics for each in topic.wordings])
        labels = np.eye(len(topics), dtype=np.float32).repeat(
            [len(topic.wordings) for topic in topics], axis=0
        )
        kernel = _likeness(wordings, wordings)
        kernel[np.diag_indices_from(kernel)] += _RIDGE
        fit = {"wordings": wordings, "weights": np.linalg.solve(kernel, labels).astype(np.float32)}
        meanings.save(path, fit)
    return fit
