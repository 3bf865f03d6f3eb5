"""The Tracker's tools: who came, and for how long."""

from datetime import datetime, timedelta
from typing import Annotated

from django.db.models import Sum

from handbell.areas.shifts.crew import buttons, finding, reporting
from handbell.areas.shifts.crew.seating import Name
from handbell.areas.shifts.crew.timing import changed_times
from handbell.areas.shifts.models import Attendance, Seat, Shift
from handbell.core import clock, words
from handbell.core.errors import Refused
from handbell.core.models import Person
from handbell.core.requests import Request, tokens
from handbell.core.specialists import Outcome, Task, Unsure
from handbell.language.days import DAY

RECENT = timedelta(days=3)
LARGEST_SURE_CHANGE = timedelta(hours=3)
PAST = r"\w{3,}(?<!ne)ed|was|left|came|got|went"
TO_COME = r"is|ll|going|wants?|asked|next|tomorrow"
CAME = r"left|leave|late|early|stayed|arrived|until|till?"


def record_hours(task: Task, person: Name) -> Outcome:
    """A volunteer came, arrived, stayed, left or worked some hours."""
    request = Request.of(task, looking_back=True)
    who, shift = _who_and_which(request, person)
    worked = shift.attendances.filter(person=who).first()
    was = (worked.started_at, worked.ended_at) if worked else (shift.starts_at, shift.ends_at)
    start, end = changed_times(task.words, *was)
    facts = [("Shift", str(shift)), ("Hours", f"{words.span(start, end)} ({_length(start, end)})")]
    if worked is None:
        times = {"start": start, "end": end} if (start, end) != was else {}
        press = buttons.button("Record it", buttons.came, shift=shift, person=who, **times)
        return Outcome.proposal(f"Record that {who} came?", press, facts, about=[who, shift])
    if (start, end) == was:
        return Outcome(f"{who} is recorded as there already.", facts, shift.get_absolute_url(), about=[who])
    facts.append(("Before", f"{words.span(*was)} ({_length(*was)})"))
    correct = buttons.button("Correct them", buttons.set_hours, worked=worked, start=start, end=end)
    if _is_doubtful(request, worked) or max(abs(start - was[0]), abs(end - was[1])) > LARGEST_SURE_CHANGE:
        return Outcome.proposal(f"Correct the hours of {who}?", correct, facts, about=[who, shift])
    buttons.set_hours(**correct.arguments, by=task.by, now=task.now)
    undo = buttons.button("Undo", buttons.set_hours, worked=worked, start=was[0], end=was[1])
    text = f"The hours of {who} are corrected."
    return Outcome(text, facts, shift.get_absolute_url(), Outcome.Kind.CHANGE, undo, about=[who, shift])


def _is_doubtful(request: Request, worked: Attendance) -> bool:
    """Only a plain statement of what one person did, on a named day or their recent last shift, needs no tap."""
    hedged = "?" in request.text or request.has(r"did|not|\w+n.t|never|if|will|can|should|maybe|but|and|with")
    since = worked.person.attendances.filter(started_at__gt=worked.started_at)
    guessed = request.days() is None and (request.task.now - worked.ended_at > RECENT or since.exists())
    about_them = tokens(request.text)[0] in tokens(worked.person.name)
    return hedged or guessed or not about_them or not request.has(PAST) or request.has(TO_COME)


def _who_and_which(request: Request, name: str) -> tuple[Person, Shift]:
    """With no day named, it is the last shift that they were on."""
    found = finding.shifts(request)
    there = [
        *Attendance.objects.filter(shift__in=found).values_list("person", "shift"),
        *Seat.objects.filter(
            shift__in=found, state__in=(Seat.State.CONFIRMED, Seat.State.MISSED)
        ).values_list("person", "shift"),
    ]
    who = request.person(name, likely=[person for person, _ in there])
    theirs = [shift for shift in found if (who.pk, shift.pk) in there]
    if theirs and request.days() is None:
        return who, theirs[-1]
    return who, finding.one(request, theirs or found)


def _length(start: datetime, end: datetime) -> str:
    return words.hours(round((end - start).total_seconds() / 60))


def mark_absent(task: Task, person: Name) -> Outcome:
    """A volunteer did not come: a no-show."""
    request = Request.of(task, looking_back=True)
    who, shift = _who_and_which(request, person)
    if request.has(CAME):
        raise Unsure(f"Did {who} miss all of {shift}, or work part of it?")
    if not (finding.on_which(who, [shift]) or shift.attendances.filter(person=who).exists()):
        raise Refused(f"{who} is not down as working {shift}, so there is nothing to change.")
    press = buttons.button("Mark them absent", buttons.absent, shift=shift, person=who)
    text = f"Record that {who} did not come, and take back any hours?"
    return Outcome.proposal(text, press, finding.facts(shift), about=[who, shift])


def count_hours(task: Task, person: Annotated[str, "Their name, if one is given"] = "") -> Outcome:
    """Answer a question: how many hours were worked."""
    request = Request.of(task, looking_back=True)
    if not person:
        return reporting.gather(task)
    who, days = request.person(person), request.days()
    worked = who.attendances.filter(ended_at__lte=task.now)
    if days:
        worked = worked.filter(started_at__gte=clock.at(days.first), started_at__lt=clock.at(days.last + DAY))
    totals = worked.values_list("program__name").annotate(total=Sum("minutes")).order_by("-total")
    when = f"on {words.days(days.first, days.last)}" if days else "in all"
    text = f"{who} worked {words.hours(sum(minutes for _, minutes in totals))} {when}."
    facts = [(program, words.hours(minutes)) for program, minutes in totals]
    return Outcome(text, facts, who.get_absolute_url(), about=[who])
