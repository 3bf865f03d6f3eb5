"""Which shifts a request is about."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from django.db.models import QuerySet

from handbell.areas.shifts import queries
from handbell.areas.shifts.models import Place, Program, Role, Seat, Shift
from handbell.core import clock, words
from handbell.core.errors import Refused
from handbell.core.models import Person
from handbell.core.requests import Request
from handbell.core.specialists import Unsure
from handbell.language.days import DAY, Days

UNSTATED_REACH = timedelta(days=13)
MOST_SHIFTS, MOST_OFFERED = 300, 5
FROM_NOW = "between now and|from now|now (?:through|until|till)"
PARTS_OF_DAY = {"morning": range(12), "afternoon": range(12, 17), "evening|tonight|night": range(16, 24)}


def days_of(request: Request) -> Days:
    today = clock.day_of(request.task.now)
    usual = (
        Days(today - UNSTATED_REACH, today) if request.looking_back else Days(today, today + UNSTATED_REACH)
    )
    days = request.days() or usual
    return Days(today, days.last) if request.has(FROM_NOW) and not request.looking_back else days


def posted_on(days: Days) -> QuerySet[Shift]:
    within = {"starts_at__gte": clock.at(days.first), "starts_at__lt": clock.at(days.last + DAY)}
    return queries.shifts().filter(state=Shift.State.POSTED, **within)


def shifts(request: Request, *, finished_too: bool = False) -> list[Shift]:
    """Those on the days that it names, of the program that it names."""
    found, now = posted_on(days_of(request)), request.task.now
    if programs := request.named(Program.objects.all()):
        found = found.filter(program__in=programs)
    if request.looking_back:
        found = found.filter(starts_at__lte=now + timedelta(hours=2))
    elif not finished_too:
        found = found.filter(ends_at__gt=now)
    return list(found[:MOST_SHIFTS])


def narrowed(request: Request, found: Sequence[Shift]) -> list[Shift]:
    """By each further hint that fits some of them: place, role, part of the day and hour."""
    places, start = request.named(Place.objects.all()), request.hours().start
    parts = [hours for names, hours in PARTS_OF_DAY.items() if request.has(names)]
    hints: list[Callable[[Shift], object]] = [
        lambda shift: shift.place in places,
        lambda shift: request.named(shift.roles.all()),
        lambda shift: any(clock.local(shift.starts_at).hour in hours for hours in parts),
        lambda shift: start and start.nearest(wall := clock.local(shift.starts_at).time()) == wall,
    ]
    for fits in hints:
        found = [shift for shift in found if fits(shift)] or found
    return list(found)


def one(request: Request, found: Sequence[Shift] | None = None) -> Shift:
    found = narrowed(request, shifts(request) if found is None else found)
    if not found:
        raise Refused(none_found(request))
    if len(found) > 1:
        raise Unsure(f"Which shift do you mean: {'; or '.join(map(str, found[:MOST_OFFERED]))}?")
    return found[0]


def none_found(request: Request) -> str:
    days, programs = days_of(request), request.named(Program.objects.all())
    return f"There is no {words.listed(programs)} shift on {words.days(days.first, days.last)}.".replace(
        "  ", " "
    )


def seat(request: Request, name: str) -> Seat:
    """The place that the named person holds on the shift that is meant."""
    found = shifts(request)
    held = Seat.objects.filter(shift__in=found, state__in=Seat.ACTIVE)
    person = request.person(name, likely=held.values_list("person", flat=True))
    if not (theirs := on_which(person, found)):
        days = days_of(request)
        raise Refused(f"{person} is on no such shift on {words.days(days.first, days.last)}.")
    return held.get(shift=one(request, theirs), person=person)


def on_which(person: Person, found: Sequence[Shift]) -> list[Shift]:
    seated = set(person.seats.filter(shift__in=found, state__in=Seat.ACTIVE).values_list("shift", flat=True))
    return [shift for shift in found if shift.pk in seated]


def role(request: Request, shift: Shift) -> Role:
    roles = list(shift.roles.all())
    meant = roles if len(roles) == 1 else request.named(roles)
    if len(meant) != 1:
        raise Unsure(f"Which role do you mean: {' or '.join(role.name or 'the first' for role in roles)}?")
    return meant[0]


def facts(shift: Shift) -> list[tuple[str, str]]:
    return [("What", shift.program.name), ("When", shift.span), ("Where", shift.place.name)]
