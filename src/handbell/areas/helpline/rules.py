"""The helpline's judgement: how long each wait may last, when it keeps hours, and when a machine is sure."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Literal

from django.db.models import TextChoices

from handbell.language.help_requests.purpose import asks_only_for_reading
from handbell.language.help_requests.screen import Level


class Stage(TextChoices):
    LOOKING = "looking", "Reading the photo"
    CONSULTING = "consulting", "With the Dispatcher"
    ASKING = "asking", "Asking volunteers"
    ON_CALL = "on call", "With the coordinator"
    BACKUP = "backup", "With the backup"
    AFTER_HOURS = "after hours", "Waiting for the helpline to open"
    STUCK = "stuck", "Nobody has answered"
    TAKEN = "taken", "Taken"
    TALKING = "talking", "Being helped"
    REPLY_DUE = "reply due", "Waiting for the helper's reply"
    CLOSED = "closed", "Closed"


# Why a request goes to the coordinator: its level, no volunteer, or a helper who did not carry on.
Because = Literal["sensitive", "nobody", "silence"]

WITH_A_HELPER = (Stage.TAKEN, Stage.TALKING, Stage.REPLY_DUE)
ESCALATED = (Stage.ON_CALL, Stage.BACKUP, Stage.AFTER_HOURS, Stage.STUCK)

WAVE, BETWEEN_WAVES = 3, timedelta(minutes=2)
LONGEST = {
    Stage.LOOKING: timedelta(seconds=90),
    Stage.CONSULTING: timedelta(seconds=60),
    Stage.ASKING: timedelta(minutes=10),
    Stage.ON_CALL: timedelta(minutes=10),
    Stage.BACKUP: timedelta(minutes=10),
    Stage.STUCK: timedelta(hours=24),
    Stage.TAKEN: timedelta(minutes=5),
    Stage.TALKING: timedelta(minutes=30),
    Stage.REPLY_DUE: timedelta(minutes=10),
}
LONGEST_IN_AN_EMERGENCY = timedelta(minutes=3)
# For this long after a request ends, a helper may add something, and a text is taken to be about it.
AFTERTHOUGHTS = timedelta(hours=1)

LONGEST_WORDS, MOST_REMARKS, MOST_PHOTOS = 2000, 200, 12
_SURE_OF_PRINT, _LONGEST_READING = 0.9, 1200


def longest(stage: Stage, level: str) -> timedelta:
    hurried = level == Level.EMERGENCY and stage in (Stage.ON_CALL, Stage.BACKUP)
    return LONGEST_IN_AN_EMERGENCY if hurried else LONGEST[stage]


@dataclass(frozen=True)
class Hours:
    """When the coordinator is on call. Equal times mean all day, and hours may run past midnight."""

    opens_at: time
    closes_at: time
    weekdays: frozenset[int]  # On which they begin.

    def next_open(self, wall: datetime) -> datetime:
        """`wall` itself if it is within hours, or else when they next begin."""
        for days in range(-1, 8):
            day = wall.date() + timedelta(days=days)
            last_day = day + timedelta(days=self.closes_at <= self.opens_at)
            if day.weekday() in self.weekdays and wall < datetime.combine(
                last_day, self.closes_at, wall.tzinfo
            ):
                return max(wall, datetime.combine(day, self.opens_at, wall.tzinfo))
        raise ValueError("Hours need a weekday.")


def reading_answers(words: str, *, text: str, confidence: float) -> bool:
    """Whether the text found in a good photo is the whole answer. `confidence` is that of its worst line."""
    return (
        asks_only_for_reading(words) and confidence >= _SURE_OF_PRINT and 3 <= len(text) <= _LONGEST_READING
    )
