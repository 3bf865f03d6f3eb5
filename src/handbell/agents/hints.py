"""A word in the model's ear: which tool took the sample requests that are most like this one.

A small model often picks the wrong tool from descriptions alone. The choice, and every limit on it, stay the same.
"""

from functools import cache
from pathlib import Path

from handbell.core import registry
from handbell.core.specialists import Specialist
from handbell.language.classifier import Classifier, Example, load_examples

NOBODY = "nobody"
LEAST_LIKENESS = 0.2


@cache
def _samples() -> tuple[Example, ...]:
    folders = {each.wordings for area in registry.all_areas() for each in area.specialists if each.wordings}
    return tuple(
        sample for folder in sorted({*folders, Path(__file__).with_name("wordings")})
        for sample in load_examples(folder)
    )


_classifier = Classifier(_samples)


def for_orchestrator(words: str, routes: list[Specialist]) -> str:
    scores = _classifier.scores(words)
    best = {each.name: max(scores.get(tool.name, 0) for tool in each.tools) for each in routes}
    return _hinted(words, best | {NOBODY: scores.get(NOBODY, 0)})


def for_specialist(words: str, specialist: Specialist) -> str:
    if not specialist.wordings or len(specialist.tools) == 1:
        return words
    scores = _classifier.scores(words)
    return _hinted(words, {tool.name: scores.get(tool.name, 0) for tool in specialist.tools})


def _hinted(words: str, scores: dict[str, float]) -> str:
    best = max(scores, key=scores.__getitem__)
    return f"{words}\n\n(Likely tool: {best})" if scores[best] >= LEAST_LIKENESS else words
