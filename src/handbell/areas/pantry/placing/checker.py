"""Looking at the shelves, as a duty that passes on when someone leaves the staff."""

from datetime import datetime

from handbell.areas.pantry.models.partners import Policy
from handbell.core.models import Person
from handbell.core.registry import Duty


def _describe(person: Person, now: datetime) -> str:
    return "checking the shelves" if Policy.objects.filter(checker=person).exists() else ""


def _hand_on(person: Person, successor: Person, now: datetime) -> None:
    Policy.objects.filter(checker=person).update(checker=successor)


DUTY = Duty(_describe, _hand_on)
