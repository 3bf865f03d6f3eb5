"""A word in the model's ear: which tool took the sample requests that are most like this one.

A small model often picks the wrong tool from descriptions alone. The choice, and every limit on it, stay the same.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Self

from django.db.models import Q

from handbell.core import registry
from handbell.core.models import Person
from handbell.core.models.people import plain
from handbell.core.specialists import Specialist
from handbell.language.classifier import Classifier, Example, load_examples
from handbell.language.days import without_days
from handbell.language.hours import read_hours

NOBODY = "nobody"
ANYONE = "Alice"  # The samples call everyone this, so that a name is noticed and sways nothing.
LEAST_LIKENESS, CLOSE = 0.2, 0.05
MOST_WORDS = 60

_ALSO_VERBS = {"will", "may", "mark"}
_QUESTION = re.compile(r"(?i)\?|^(?:who|what|which|how|where|any\w*)\b")
_PAST = re.compile(r"(?i)\b(?:today|yesterday|last|this morning|was|wasn.t|didn.t|never)\b")


@dataclass(frozen=True)
class Hints:
    """How like each tool's samples one request is."""

    likeness: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def about(cls, words: str) -> Self:
        return cls(_classifier.scores(_nameless(words)))

    def route(self, routes: Sequence[Specialist]) -> str:
        best = {each.name: max(self.likeness.get(tool.name, 0) for tool in each.tools) for each in routes}
        return _likeliest(best | {NOBODY: self.likeness.get(NOBODY, 0)})

    def tool(self, specialist: Specialist) -> str:
        scores = {tool.name: self.likeness.get(tool.name, 0) for tool in specialist.tools}
        return _likeliest(scores) if len(scores) > 1 else ""


def hinted(words: str, tool: str) -> str:
    return f"{words}\n\n(Likely tool: {tool})" if tool else words


def _likeliest(scores: Mapping[str, float]) -> str:
    """The best, and the runner-up if it is close."""
    least = max(LEAST_LIKENESS, max(scores.values()) - CLOSE)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return " or ".join(name for name in ranked[:2] if scores[name] >= least)


def _nameless(words: str) -> str:
    said = set(re.findall(r"[^\W\d]{3,}", plain(words))[:MOST_WORDS]) - _ALSO_VERBS
    starts = Q(*(Q(plain_name__startswith=f"{word} ") for word in said), Q(pk=0), _connector=Q.OR)
    names = Person.objects.filter(starts).values_list("plain_name", flat=True)
    first = {name.split()[0] for name in names}
    return re.sub(r"\w+", lambda word: ANYONE if plain(word[0]) in first else word[0], words)


def _noticed(words: str) -> list[bool]:
    hours, rest = read_hours(words), without_days(words)
    return [
        ANYONE in words,
        words.startswith(ANYONE),
        bool(hours.start and hours.end),
        bool(hours.start or hours.end),
        len(rest.split()) < len(words.split()),
        bool(_QUESTION.search(words)),
        bool(_PAST.search(words)),
    ]


@cache
def _samples() -> tuple[Example, ...]:
    folders = {each.wordings for area in registry.all_areas() for each in area.specialists if each.wordings}
    folders.add(Path(__file__).with_name("wordings"))
    return tuple(sample for folder in sorted(folders) for sample in load_examples(folder))


_classifier = Classifier(_samples, hints=_noticed)
