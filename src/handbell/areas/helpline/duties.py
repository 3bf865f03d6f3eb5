"""Being on call, as a duty that passes on when someone leaves the staff."""

from datetime import datetime

from handbell.areas.helpline import dispatch, queries
from handbell.areas.helpline.models import DUTY, Line
from handbell.areas.helpline.rules import Stage
from handbell.areas.helpline.telling import coordinators
from handbell.core import asks, words
from handbell.core.models import Ask, Person
from handbell.core.registry import Duty


def _describe_call(person: Person, now: datetime) -> str:
    line = Line.current()
    posts = {line.backup_id: "being the helpline's backup", line.on_call_id: "being on call for the helpline"}
    return posts.get(person.pk, "")


def _hand_on_call(person: Person, successor: Person, now: datetime) -> None:
    line = Line.current()
    stage = Stage.ON_CALL if line.on_call == person else Stage.BACKUP
    on_call, backup = (successor if each == person else each for each in (line.on_call, line.backup))
    line.on_call, line.backup = on_call, None if backup == on_call else backup
    line.save()
    asks.close(person.asks.filter(kind=DUTY), Ask.State.WITHDRAWN)
    for request in queries.open_requests().filter(stage=stage):
        coordinators.call(successor, request, now)


def _describe_requests(person: Person, now: datetime) -> str:
    taken = queries.open_requests().filter(helper=person).count()
    return f"{words.count(taken, 'open request')} for help" if taken else ""


def _hand_on_requests(person: Person, successor: Person, now: datetime) -> None:
    """They ring again rather than change hands unseen, since someone is waiting."""
    for request in queries.open_requests().filter(helper=person):
        dispatch.lose_helper(request, now)


DUTIES = [Duty(_describe_call, _hand_on_call), Duty(_describe_requests, _hand_on_requests)]
