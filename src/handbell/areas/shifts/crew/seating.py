"""The Scheduler's tools for who is on a shift."""

from typing import Annotated

from django.urls import reverse

from handbell.areas.shifts import queries
from handbell.areas.shifts.asking import matching
from handbell.areas.shifts.crew import buttons, finding
from handbell.areas.shifts.crew.posting import old_and_new
from handbell.areas.shifts.models import Seat, Shift
from handbell.core import clock, words
from handbell.core.errors import Refused
from handbell.core.requests import Request
from handbell.core.specialists import Outcome, Task, Unsure
from handbell.language.days import Days

Name = Annotated[str, "Their name"]
When = Annotated[str, "The day"]

MOST_LISTED, MOST_NAMED = 25, 12


def add_person(task: Task, person: Name) -> Outcome:
    """Put a named volunteer on a shift."""
    request = Request.of(task)
    who, shift = request.person(person), finding.one(request)
    if shift.seats.filter(person=who, state=Seat.State.CONFIRMED).exists():
        return Outcome(f"{who} is on {shift} already.", link=shift.get_absolute_url(), about=[who])
    roles = list(shift.roles.all())
    role = next(iter(request.named(roles)), None)
    full = all(
        queries.free_seats(each, task.now, leaving_out=who) < 1 for each in ([role] if role else roles)
    )
    text = f"This shift is full. Put {who} on its waiting list" if full else f"Put {who} on this shift"
    press = buttons.button("Add them", buttons.add, shift=shift, person=who, role=role, may_wait=full)
    return Outcome.proposal(f"{text}, and tell them?", press, finding.facts(shift), about=[who, shift])


def remove_person(task: Task, person: Name) -> Outcome:
    """Take a named volunteer off a shift: they can't come."""
    seat = finding.seat(Request.of(task), person)
    press = buttons.button("Take them off", buttons.remove, seat=seat)
    text = f"Take {seat.person} off this shift, and tell them?"
    return Outcome.proposal(text, press, finding.facts(seat.shift), about=[seat.person, seat.shift])


def move_person(task: Task, person: Name) -> Outcome:
    """Move a named volunteer from one shift to another."""
    old, new = old_and_new(Request.of(task), "")
    seat = finding.seat(old, person)
    if new.days() is None:
        new = new.only(f"{new.text} {words.day(seat.shift.starts_at)}")
    shift = finding.one(new, [each for each in finding.shifts(new) if each != seat.shift])
    role = finding.role(new, shift)
    press = buttons.button("Move them", buttons.move, seat=seat, role=role)
    facts = [("From", str(seat.role)), ("To", str(role))]
    return Outcome.proposal(f"Move {seat.person}, and tell them?", press, facts, about=[seat.person, shift])


def mark_away(task: Task, person: Name) -> Outcome:
    """A named volunteer is away or on holiday for some days."""
    request = Request.of(task)
    who, named = request.person(person), request.all_days()
    if not named:
        raise Unsure(f"On which days is {who} away?")
    from_today = len(named) == 1 and request.has("until|till|through")
    first, last = clock.day_of(task.now) if from_today else named[0].first, named[-1].last
    press = buttons.button("Mark them away", buttons.away, person=who, first=first, last=last)
    held = finding.on_which(who, list(finding.posted_on(Days(first, last))))
    if held and first == last:
        return remove_person(task, person)
    facts = [("Away", words.days(first, last)), *(("They are on", str(shift)) for shift in held)]
    return Outcome.proposal(f"Mark {who} as away, so that they are not asked?", press, facts, about=[who])


def list_shifts(task: Task, when: When = "") -> Outcome:
    """Answer a question: which shifts there are, who is on them, and which are short."""
    request = Request.of(task, when)
    if request.has("(?:are|is) (?:free|available)"):
        return who_is_free(task, when)
    found = finding.narrowed(request, finding.shifts(request, finished_too=True))
    days = finding.days_of(request)
    if not found:
        raise Refused(finding.none_found(request))
    short = [shift for shift in found if shift.coverage.short and shift.is_live(task.now)]
    only_short = request.has(r"short\w*|gaps?|under\w+|needs?|unfilled|open|covered|full\w*")
    shown = short if only_short and len(found) > 1 else found
    verdict = f"{len(short)} {'is' if len(short) == 1 else 'are'} short" if short else "none is short"
    text = f"{words.days(days.first, days.last)}: {words.count(len(found), 'shift')}, and {verdict}."
    if len(shown) > MOST_LISTED:
        text += f" These are the first {MOST_LISTED}."
    facts = [(str(shift), _standing(shift, with_names=not only_short)) for shift in shown[:MOST_LISTED]]
    return Outcome(text, facts, found[0].get_absolute_url() if len(found) == 1 else reverse("shifts"))


def _standing(shift: Shift, *, with_names: bool) -> str:
    coverage = shift.coverage
    standing = f"{coverage}, {coverage.short} short" if coverage.short else str(coverage)
    crew = shift.seats.filter(state=Seat.State.CONFIRMED).order_by("person__plain_name")
    names = list(crew.values_list("person__name", flat=True)) if with_names else []
    return f"{standing}: {_some(names, len(names))}" if names else standing


def who_is_free(task: Task, when: When = "") -> Outcome:
    """Answer a question: who is qualified and free to take a shift."""
    shift = finding.one(Request.of(task, when))
    facts = []
    for role in shift.roles.all():
        free = matching.undecided(role).order_by("plain_name")
        names = _some(list(free.values_list("name", flat=True)[:MOST_NAMED]), free.count())
        facts += [(role.name or "Could come", names or "Nobody else"), ("Why", str(matching.pool(role)))]
    return Outcome(f"These could take {shift}, and have not answered.", facts, shift.get_absolute_url())


def _some(names: list[str], total: int) -> str:
    more = [f"{total - MOST_NAMED:,} more"] if total > MOST_NAMED else []
    return words.listed([*names[:MOST_NAMED], *more])
