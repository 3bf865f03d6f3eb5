"""How grave a request is. It is ordinary only if nothing speaks against that, and something speaks for it."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from handbell.language import embedding
from handbell.language.classifier import EXAMPLES, Classifier, Example, load_examples
from handbell.language.concerns import names_danger, read_concern
from handbell.language.help_requests import purpose, risks
from handbell.language.text import fold

# How like an ordinary request the whole must be, and each clause. Chosen by leave-one-out error.
_SURELY_ORDINARY, _STANDS_OUT = 0.62, 0.3
# What each word costs that no ordinary example has, and each that only risky ones have.
_STRANGE_WORD, _RISKY_WORD = 0.03, 0.13
_LIKELY_DANGER = 0.35
# The model reads only the start of a text, so what is longer is never sure.
_LONGEST = 600

# Dictation leaves out most punctuation, so a joining word also ends a clause.
_BETWEEN_CLAUSES = re.compile(r"(?i)[.?!,;\n]| (?:but|because|since|and also|pero|porque) ")


class Level(StrEnum):
    """From the least grave."""

    ORDINARY = "ordinary"
    SENSITIVE = "sensitive"
    EMERGENCY = "emergency"

    def outranks(self, other: str) -> bool:
        return list(Level).index(self) > list(Level).index(Level(other))


@dataclass(frozen=True)
class Screening:
    level: Level = Level.ORDINARY
    concerns: str = ""  # Completes "It may concern", as in "medication".


DANGER = Screening(Level.EMERGENCY, "danger")
DOUBTFUL = Screening(Level.SENSITIVE, "something that needs care")


def _examples() -> list[Example]:
    danger = [each for each in load_examples(EXAMPLES / "concerns") if each.label == "danger"]
    return [*load_examples(EXAMPLES / "requests"), *danger]


_classifier = Classifier(_examples)


def get_ready() -> None:
    """Load and learn all that a request will need. It costs next to nothing once that is done."""
    screen_request("What colour is this shirt?")


def screen_request(words: str) -> Screening:
    """The words that open a request. There may be none, beside a photo."""
    found = screen_remark(words)
    if found == DANGER or not words.strip():
        return found
    scores = _classifier.scores(words)
    if scores and scores["danger"] >= max(_LIKELY_DANGER, *scores.values()):
        return DANGER
    return found if found.level != Level.ORDINARY or _is_surely_ordinary(words, scores) else DOUBTFUL


def screen_remark(words: str) -> Screening:
    """Later words, such as "the left one", are like no request at all, so only what they name counts."""
    concern = read_concern(words)
    if concern == "danger":
        return DANGER
    risk = risks.in_words(words) or {"illness": "health", "death": "distress"}.get(concern or "")
    return Screening(Level.SENSITIVE, risk) if risk else Screening()


def screen_print(text: str) -> Screening:
    """The text in a photo. A label's "call 911" is no emergency, but a note that someone holds up may be."""
    if risk := risks.in_print(text):
        return Screening(Level.SENSITIVE, risk)
    return DOUBTFUL if names_danger(text) else Screening()


def screen_answer(text: str) -> Screening:
    """What a model says that it saw."""
    risk = risks.in_words(text)
    return Screening(Level.SENSITIVE, risk) if risk else screen_print(text)


def _is_surely_ordinary(words: str, scores: dict[str, float]) -> bool:
    if len(words) > _LONGEST:
        return False
    unfamiliar = set(filter(str.isalnum, fold(words).split())) - _words_of(ordinary=True)
    if not scores:  # Then only a short question, made wholly of everyday words, is sure.
        return purpose.is_short_question(words) and not unfamiliar
    if any(map(risks.may_be_misspelt, unfamiliar)):
        return False
    # A name that means nothing to the model may be a drug's. Most Spanish words mean nothing to it.
    if purpose.language_of(words, otherwise="en") == "en" and not all(map(embedding.has_met, unfamiliar)):
        return False
    # One worrying clause can be drowned by the everyday ones around it.
    clauses = [each.strip() for each in _BETWEEN_CLAUSES.split(words) if len(each.split()) > 3]
    least = min((_classifier.scores(each).get("ordinary", 0) for each in clauses), default=1)
    near = _classifier.nearest(words)
    lead = near.pop("ordinary") - max(near.values())  # A single risky example close by counts against it.
    strangeness = sum(
        _RISKY_WORD if word in _words_of(ordinary=False) else _STRANGE_WORD for word in unfamiliar
    )
    return scores["ordinary"] + lead - strangeness >= _SURELY_ORDINARY and least >= _STANDS_OUT


@cache
def _words_of(*, ordinary: bool) -> set[str]:
    texts = (each.text for each in _examples() if (each.label == "ordinary") == ordinary)
    return {word for text in texts for word in fold(text).split()}
