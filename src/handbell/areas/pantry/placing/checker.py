"""Looking at the shelves, as a duty that passes on when someone leaves the staff."""

from datetime import datetime

from django.db.models import QuerySet

from handbell.areas.pantry.models.partners import Policy
from handbell.areas.pantry.placing import timetable
from handbell.core import asks
from handbell.core.models import Ask, Person
from handbell.core.registry import Duty


def _unanswered(person: Person) -> QuerySet[Ask]:
    return person.asks.filter(kind=timetable.STILL_THERE, answered_at=None)


def _describe(person: Person, now: datetime) -> str:
    checks = Policy.objects.filter(checker=person).exists() or _unanswered(person).exists()
    return "checking the shelves" if checks else ""


def _hand_on(person: Person, successor: Person, now: datetime) -> None:
    Policy.objects.filter(checker=person).update(checker=successor)
    asks.close(_unanswered(person), Ask.State.WITHDRAWN)
    _unanswered(person).delete()  # Their links could still write stock off, and each lot is asked about once.


DUTY = Duty(_describe, _hand_on)
