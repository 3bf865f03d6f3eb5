"""Moving a request on. Every open stage has a deadline, and the deadline is a row, so none is ever lost."""

from collections.abc import Callable
from datetime import datetime

from handbell.areas.helpline import queries, rules
from handbell.areas.helpline.models import OFFER, Line, Request
from handbell.areas.helpline.rules import Because, Stage
from handbell.areas.helpline.telling import coordinators, helpers, requesters
from handbell.core import asks, due, trail
from handbell.core.access import RULES, Actor
from handbell.core.models import Ask, Message, Person, organization
from handbell.language.help_requests.screen import Level, Screening

JOB = "helpline.tend"


def enter(request: Request, stage: Stage, now: datetime) -> None:
    waits_for_morning = stage == Stage.AFTER_HOURS
    deadline = (
        Line.current().next_open(now) if waits_for_morning else now + rules.longest(stage, request.level)
    )
    request.stage, request.deadline = stage, deadline
    request.closed_at, request.outcome = None, ""
    request.save()
    due.schedule(
        JOB, request, min(deadline, now + rules.BETWEEN_WAVES) if stage == Stage.ASKING else deadline
    )


def tend(request: Request, now: datetime) -> datetime | None:
    if request.deadline and now >= request.deadline:
        _WHEN_OVERDUE[Stage(request.stage)](request, now)
    elif request.stage == Stage.ASKING:
        _ask_more(request, now)
    if request.deadline and request.stage == Stage.ASKING:
        return min(request.deadline, now + rules.BETWEEN_WAVES)
    return request.deadline


def find_a_person(request: Request, now: datetime) -> None:
    if request.level != Level.ORDINARY:
        escalate(request, "sensitive", now)
    elif _ask_more(request, now):
        enter(request, Stage.ASKING, now)
        requesters.asking(request, now)
    else:
        escalate(request, "nobody", now)


def _ask_more(request: Request, now: datetime) -> bool:
    # With no public address, only someone who is signed in can see a photo.
    if request.level != Level.ORDINARY or (request.photos.exists() and not organization().public_url):
        return False
    wave = queries.suited_to(request, now)[: rules.WAVE]
    asked = [each.person for each in wave if helpers.ask(OFFER, each.person, request, now)]
    if asked:
        trail.record("Asked {people} to take {request}.", people=asked, request=request, by=RULES, at=now)
    return bool(asked)


def turned_down(request: Request, ask: Ask, now: datetime) -> None:
    """Once nobody is left to hear from, there is no point in waiting."""
    waiting = request.asks.filter(state=Ask.State.OPEN)
    if request.stage == Stage.ASKING and not waiting.exists() and not _ask_more(request, now):
        escalate(request, "nobody", now)
    elif request.stage == Stage.ON_CALL and ask.person == Line.current().on_call:
        _turn_to_backup(request, now)
    elif request.stage == Stage.BACKUP and ask.person == Line.current().backup:
        _admit_defeat(request, now)


def escalate(request: Request, because: Because, now: datetime) -> None:
    opens_at = Line.current().next_open(now)
    if opens_at > now and not request.is_emergency:
        enter(request, Stage.AFTER_HOURS, now)
        requesters.after_hours(request, now, because=because, opens_at=opens_at)
    else:
        enter(request, Stage.ON_CALL, now)
        requesters.with_coordinator(request, now, because=because)
    coordinators.ring(request, because, now)


def _turn_to_backup(request: Request, now: datetime) -> None:
    backup = Line.current().backup
    if coordinators.call(backup, request, now):
        enter(request, Stage.BACKUP, now)
        requesters.with_backup(request, now)
        trail.record(
            "Asked the backup, {person}, to take {request}.", person=backup, request=request, by=RULES, at=now
        )
    else:
        _admit_defeat(request, now)


def _admit_defeat(request: Request, now: datetime) -> None:
    enter(request, Stage.STUCK, now)
    requesters.stuck(request, now)
    trail.record("Nobody on call has answered {request}.", request=request, by=RULES, at=now)


def raise_level(request: Request, screening: Screening, now: datetime) -> bool:
    """Heed something graver than was known, and say whether it was. This never lowers a level."""
    if not screening.level.outranks(request.level):
        return False
    request.level, request.concerns = screening.level, screening.concerns
    request.save()
    trail.record("Raised {request} to {level}.", request=request, level=request.level, by=RULES, at=now)
    trusted = request.helper is not None and queries.is_trusted(request.helper)
    if trusted and not request.is_emergency and request.is_open:
        return True
    withdraw_asks(request, now)
    # Someone in danger keeps whoever is already talking to them.
    if not (request.is_emergency and request.is_open):
        release(request, now)
    coordinators.clear(request, now, why="It has become graver.")
    escalate(request, "sensitive", now)
    return True


def give_to(person: Person, request: Request, *, by: Actor, now: datetime) -> None:
    withdraw_asks(request, now, but=person)
    if request.helper != person:
        release(request, now)
    request.helper = person
    enter(request, Stage.TAKEN, now)
    coordinators.clear(request, now, why="Someone has taken it.")
    requesters.taken(request, now, helper=person)
    trail.record("{person} took {request}.", person=person, request=request, by=by, at=now)


def withdraw_asks(request: Request, now: datetime, *, but: Person | None = None) -> None:
    waiting = request.asks.filter(state=Ask.State.OPEN).exclude(message__state__in=Message.UNSENT)
    told = {ask.person for ask in waiting.select_related("person") if ask.person != but}
    asks.close(request.asks, Ask.State.WITHDRAWN)
    helpers.stand_down(told, request, now)


def release(request: Request, now: datetime) -> None:
    if request.helper and request.is_open:
        helpers.stand_down([request.helper], request, now)
    request.helper = None
    request.save()


def lose_helper(request: Request, now: datetime) -> None:
    sentence = "{person} did not carry on with {request}."
    trail.record(sentence, person=request.helper or [], request=request, by=RULES, at=now)
    release(request, now)
    if request.stage in rules.WITH_A_HELPER:
        escalate(request, "silence", now)


def close(request: Request, outcome: Request.Outcome, *, by: Actor, now: datetime) -> None:
    """The caller tells the requester, since a machine's answer and a thank-you each say it in their own way."""
    withdraw_asks(request, now)
    request.stage, request.deadline = Stage.CLOSED, None
    request.outcome, request.closed_at, request.helped = outcome, now, None
    request.save()
    due.cancel(request, JOB)
    coordinators.clear(request, now, why="The request is closed.")
    if request.helper_id != by.person_id:
        helpers.thank(request, now)
    trail.record(
        "Closed {request}: {outcome}.", request=request, outcome=outcome.label.lower(), by=by, at=now
    )


def _end_with(outcome: Request.Outcome) -> Callable[[Request, datetime], None]:
    def end(request: Request, now: datetime) -> None:
        close(request, outcome, by=RULES, now=now)
        requesters.closed(request, now)

    return end


def _give_up_on_photo(request: Request, now: datetime) -> None:
    if not raise_level(request, UNCHECKED, now):
        find_a_person(request, now)


UNCHECKED = Screening(Level.SENSITIVE, "a photo that could not be checked")

_WHEN_OVERDUE: dict[Stage, Callable[[Request, datetime], None]] = {
    Stage.LOOKING: _give_up_on_photo,
    Stage.CONSULTING: find_a_person,
    Stage.ASKING: lambda request, now: escalate(request, "nobody", now),
    Stage.AFTER_HOURS: find_a_person,
    Stage.ON_CALL: _turn_to_backup,
    Stage.BACKUP: _admit_defeat,
    Stage.STUCK: _end_with(Request.Outcome.UNANSWERED),
    Stage.TAKEN: lose_helper,
    Stage.REPLY_DUE: lose_helper,
    Stage.TALKING: _end_with(Request.Outcome.HELPED),
}
