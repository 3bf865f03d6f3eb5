"""Reading what was asked, against the answers saved now. Its first use is slow, so do it before the write lock.

The readers are imported late, since they bring numpy.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import Min

from handbell.areas.desk.models import Question, SavedAnswer, Wording
from handbell.core import clock
from handbell.language import sensitive
from handbell.language.questions.distress import in_distress
from handbell.language.questions.match import Match, Saved
from handbell.language.questions.wording import questions_in

if TYPE_CHECKING:
    from handbell.language.questions.matching import Matcher

LONGEST = 1000
# Danger is looked for even in a message that is too long to answer.
LONGEST_SCANNED = 5000


@dataclass(frozen=True)
class Reading:
    words: str
    alarming: bool = False
    complains: bool = False
    parts: Sequence[tuple[str, Match]] = ()  # Each question in it. There are none if it is too long.


def read(words: str, now: datetime, *, briefly: bool = False) -> Reading:
    """`briefly` looks for danger alone."""
    from handbell.language.concerns import read_concern

    words = sensitive.redact(words[:LONGEST_SCANNED].strip())
    concern = read_concern(words)
    asked = [] if briefly or len(words) > LONGEST else questions_in(words)
    parts = [(part, match(part, now)) for part in asked]
    for part, found in parts:
        if not found.sure:
            referral_like(part)
    return Reading(words, concern == "danger" or in_distress(words), concern == "complaint", parts)


def match(words: str, now: datetime) -> Match:
    current = SavedAnswer.objects.current_on(clock.day_of(now)).order_by("pk")
    wordings: dict[int, list[str]] = defaultdict(list)
    for answer, text in Wording.objects.order_by("pk").values_list("answer", "text"):
        wordings[answer].append(text)
    saved = tuple(
        Saved(pk, (question, *filter(None, [spanish]), *wordings[pk]), text)
        for pk, question, spanish, text in current.values_list("pk", "question", "spanish_question", "text")
    )
    return _matcher(saved).match(words)


class Revision:
    """Reads new answers in the background, so that the next visitor doesn't wait for that."""

    known: int | None = None  # It does nothing at a start, so that an idle server never loads the model.

    def __call__(self, now: datetime) -> None:
        before, self.known = self.known, SavedAnswer.objects.count()
        if before is not None and self.known > before:
            read("Hello", now)


@lru_cache(maxsize=1)
def _matcher(saved: tuple[Saved, ...]) -> "Matcher":
    from handbell.language.questions.matching import Matcher

    return Matcher(saved, kept_in=settings.HANDBELL_DATA / "answers-cache.npz")


def referral_like(words: str) -> int | None:
    """The id of an open referral that asks the same."""
    from handbell.language.questions.sameness import same_question

    waiting = Question.objects.filter(referral__isnull=False, referral__closed_at=None, outcome="passed")
    firsts = waiting.values("referral").annotate(first=Min("pk")).values("first")
    asked = list(Question.objects.filter(pk__in=firsts).values_list("referral", "words"))
    place = same_question(words, [text for _, text in asked])
    return None if place is None else int(asked[place][0])


def nearest_answers(found: Match, *, least: float = 0) -> list[SavedAnswer]:
    saved = SavedAnswer.objects.in_bulk(found.at_least(least))
    return [saved[each.id] for each in found.nearest if each.id in saved]
