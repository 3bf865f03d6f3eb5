"""Whether two people are asking the same thing."""

from collections.abc import Sequence

import numpy as np

from handbell.language import embedding
from handbell.language.questions import topics
from handbell.language.questions.meanings import meaning_asked
from handbell.language.questions.wording import gist

_SAME_MEANING, _SAME_PROFILE, _RELATED_MEANING = 0.85, 0.9, 0.4


def same_question(text: str, others: Sequence[str]) -> int | None:
    """The place among `others` of one that a single reply would also answer."""
    if gist(text) in (gists := [gist(other) for other in others]):
        return gists.index(gist(text))
    if not others or not embedding.has_model():
        return None
    vector, *rest = (meaning_asked(each) for each in (text, *others))
    alike = np.array(rest) @ vector
    profiles = topics.profile(topics.scores(np.array([vector, *rest])))
    same = (alike >= _SAME_MEANING) | (
        (profiles[1:] @ profiles[0] >= _SAME_PROFILE) & (alike >= _RELATED_MEANING)
    )
    return int((alike * same).argmax()) if same.any() else None
