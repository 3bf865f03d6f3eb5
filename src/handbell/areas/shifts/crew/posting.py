"""The Scheduler's tools for posting, changing and cancelling a shift."""

import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Annotated

from django.db.models import QuerySet

from handbell.areas.shifts.actions import posting
from handbell.areas.shifts.asking import matching
from handbell.areas.shifts.crew import buttons, finding
from handbell.areas.shifts.models import Place, Program, Role, Seat, Shift
from handbell.areas.shifts.repeating.recurrence import Every, Recurrence, times_on
from handbell.core import clock, words
from handbell.core.errors import Refused
from handbell.core.models import Skill, organization
from handbell.core.requests import Request, stems
from handbell.core.specialists import Brief, Outcome, Task, Unsure
from handbell.core.weekdays import Weekdays
from handbell.language import figures
from handbell.language.days import weekdays_in, without_days
from handbell.language.hours import Hours, read_hours

ANYONE = stems("volunteers people person helpers hands someone somebody folks more extra")
REPEATS = r"(?:every|each|weekly|monthly|daily|fortnightly|(?:mon|tues|wednes|thurs|fri|satur|sun)days)"
_QUALIFIER = re.compile(r"(?i)\b(?:with|who)\b[^,.]*")
_NEW_PART = re.compile(r"(?i)\b(?:to|now|should|will|is at|runs? from|back|instead)\b")


def post_shift(
    task: Task,
    people: Annotated[int, "How many are needed"],
    role: Annotated[str, "What they do, such as drivers"] = "",
    when: Annotated[str, "Day and times"] = "",
) -> Outcome:
    """Create a new shift that needs people."""
    request = Request.of(task, when)
    every, weekdays = _repeats(request)
    start, end = _new_times(request, _first_day(request, weekdays))
    crew = _role_plan(request, _headcount(request, people), request.quoted(role))
    program = _program_for(request, crew)
    crew = replace(crew, skills=crew.skills or _usual_skills(program, crew.name))
    place = _place_for(request, program)
    # This tool's writes are never kept, so the draft only lets the matcher count.
    posting.store(draft := Shift(), posting.Plan(program.name, place.name, start, end, [crew]), task.now)
    facts = [*finding.facts(draft), ("Needs", _needs(crew)), ("Who", str(matching.pool(draft.roles.get())))]
    if every:
        facts.insert(2, ("Repeats", str(Recurrence(every, weekdays, clock.day_of(start)))))
    if twin := Shift.objects.filter(program=program, starts_at=start, state=Shift.State.POSTED).first():
        facts.append(("Note", f"{twin} is posted already. This would be a second shift."))
    plan = {"program": program.name, "place": place.name, "start": start, "end": end, "role": vars(crew)}
    twins = buttons.count_twins(program.name, start, crew.name)
    press = buttons.button("Post it", buttons.post, **plan, every=every or "", on=weekdays.bits, twins=twins)
    return Outcome.proposal("Post this shift, and start inviting people?", press, facts)


def _repeats(request: Request) -> tuple[Every | None, Weekdays]:
    if not request.has(REPEATS):
        return None, Weekdays()
    numbers = weekdays_in(request.text)
    if not numbers or request.has(r"month\w*|until \D{3,}\d+|for \d+ weeks"):
        raise Refused("Here, a shift can repeat every week or every other week. For more, use Shifts.")
    every = Every.OTHER_WEEK if request.has("every other|fortnightly|every 2 weeks") else Every.WEEK
    return every, Weekdays(sum(1 << number for number in numbers))


def _first_day(request: Request, weekdays: Weekdays) -> date:
    if weekdays.bits:
        named = [days.first for days in request.only(request.text).all_days()]
        return max(named) if request.has("start\\w*|beginning") else min(named)
    days = request.days()
    if days is None or not days.is_one:
        raise Unsure("Which day is it on?")
    return days.first


def _new_times(request: Request, day: date) -> tuple[datetime, datetime]:
    hours = request.hours()
    start = hours.likely_start()
    if start is None or not (hours.end or hours.length):
        raise Unsure("What time does it start and end?")
    return _span(day, start, hours, hours.length or timedelta())


def _span(day: date, start: time, hours: Hours, length: timedelta) -> tuple[datetime, datetime]:
    if hours.end:
        return times_on(day, start, hours.end.after(start), organization().zone)
    return clock.at(day, start), clock.at(day, start) + length


def _headcount(request: Request, claimed: int) -> int:
    """The model's number, if the request has it somewhere other than in its days and times."""
    rest = re.sub(r"\d[\d:]*(?: ?[ap]m)? ?(?:-|–|to|until|till?) ?\d[\d:]*", "", without_days(request.text))
    if claimed in figures.numbers(rest) or claimed == _in_other_words(request):
        return claimed
    raise Unsure("How many people does it need?")


def _in_other_words(request: Request) -> int | None:
    if request.has("a couple|a pair"):
        return 2
    return 1 if request.has(r"an? (?!(?:\w+ ){0,3}shift)\w+|another|someone|somebody") else None


def _role_plan(request: Request, needed: int, role: str) -> posting.RolePlan:
    """A role that is named after a skill requires it, as does one whose namesake last did."""
    programs = {stem for name in Program.objects.values_list("name", flat=True) for stem in stems(name)}
    named = len(role) <= 60 and bool(stems(role) - ANYONE - programs or _roles_like(role).exists())
    earlier = _roles_like(role).last() if named else None
    # With several roles in one request, each has only its own skills.
    about = request.only(" ".join([role, *_QUALIFIER.findall(request.text)])) if named else request
    skills = about.named(Skill.objects.all()) or (list(earlier.skills.all()) if earlier else [])
    name = earlier.name if earlier else role.capitalize() if named else ""
    return posting.RolePlan(needed, needed, name, [skill.name for skill in skills])


def _usual_skills(program: Program, role: str) -> list[str]:
    """What the same role needed on the program's last shift."""
    last = Role.objects.filter(shift__program=program, name=role).order_by("pk").last()
    return [skill.name for skill in last.skills.all()] if last else []


def _roles_like(role: str) -> QuerySet[Role]:
    names = Role.objects.exclude(name="").order_by().values_list("name", flat=True).distinct()
    return Role.objects.filter(name__in=[name for name in names if stems(name) == stems(role)])


def _needs(crew: posting.RolePlan) -> str:
    skills = (
        f", each with the skill {words.listed(f'“{skill}”' for skill in crew.skills)}" if crew.skills else ""
    )
    return words.people(crew.needed) + (f" as “{crew.name}”" if crew.name else "") + skills


def _program_for(request: Request, crew: posting.RolePlan) -> Program:
    """The one that is named, or that last had such work, or the only one."""
    programs = list(Program.objects.all())
    alike = Role.objects.filter(skills__name__in=crew.skills).last() or _roles_like(crew.name).last()
    found = request.named(programs) or ([alike.shift.program] if alike else programs)
    if not found:
        raise Refused("Post your first shift under Shifts, so that Handbell knows a program and a place.")
    if len(found) > 1:
        raise Unsure(f"Which program is it for: {' or '.join(program.name for program in found)}?")
    return found[0]


def _place_for(request: Request, program: Program) -> Place:
    places, last = list(Place.objects.all()), program.shifts.order_by("pk").last()
    found = request.named(places) or ([last.place] if last else places)
    if len(found) != 1:
        raise Unsure(f"Where is it: {' or '.join(place.name for place in found)}?")
    return found[0]


def change_shift(task: Task, new: Annotated[str, "The new day, time or place"] = "") -> Outcome:
    """Move an existing shift to another day, time or place."""
    old, wanted = old_and_new(Request.of(task), new)
    shift = finding.one(old)
    start, end = _moved_times(shift, wanted)
    place = next((each.name for each in wanted.named(Place.objects.all()) if each != shift.place), "")
    moved = (start, end) != (shift.starts_at, shift.ends_at)
    if not (moved or place):
        raise Unsure(f"What should change about {shift}? Give the new day, time or place.")
    changes = [("New time", words.span(start, end))] * moved + [("New place", place)] * bool(place)
    times = {"start": start, "end": end} if moved else {}
    press = buttons.button("Change it", buttons.change, shift=shift, place=place, **times)
    text = f"Change this shift{_and_tell(shift)}?"
    return Outcome.proposal(text, press, [*finding.facts(shift), *changes], about=[shift])


def old_and_new(request: Request, claimed: str) -> tuple[Request, Request]:
    """A request for a move, cut where it turns from what is to what should be."""
    text = request.text
    quoted_at = text.lower().rfind(claimed.lower()) if claimed else -1
    cuts = [found.start() for found in _NEW_PART.finditer(text) if found.start() > 8]
    before = [cut for cut in cuts if cut <= quoted_at]
    cut = before[-1] if before else quoted_at if quoted_at > 8 else next(iter(cuts), len(text))
    if verb := re.search(r"(?i)\b(?:starts?|ends?|finish\w*|begins?)\b", text[8:cut]):
        cut = 8 + verb.start()
    return request.only(text[:cut]), request.only(re.split(r"(?i)\binstead of\b|, not\b", text[cut:])[0])


def _moved_times(shift: Shift, wanted: Request) -> tuple[datetime, datetime]:
    """What is not said stays: the day, the start, or how long it lasts."""
    was, hours = clock.local(shift.starts_at), read_hours(wanted.text)
    days = wanted.days()
    if days and not days.is_one:
        raise Unsure("Which day should it move to?")
    start = (
        hours.likely_start() if hours.end or hours.late else hours.start and hours.start.nearest(was.time())
    ) or was.time()
    return _span(days.first if days else was.date(), start, hours, shift.ends_at - shift.starts_at)


def set_headcount(task: Task, people: Annotated[int, "The number in the request"]) -> Outcome:
    """An existing shift needs more or fewer people."""
    request = Request.of(task)
    shift = finding.one(request)
    role, number = finding.role(request, shift), _headcount(request, people)
    if request.has(rf"{number} (?:more|extra|additional)|another|add (?:{number}|an?)|up by|an extra"):
        number = role.needed + number
    elif request.has(rf"{number} (?:fewer|less)|down by"):
        number = role.needed - number
    facts = [
        *finding.facts(shift),
        (role.name or "Needs", f"{words.people(number)}, in place of {role.needed}"),
    ]
    press = buttons.button("Change it", buttons.need, role=role, needed=number)
    return Outcome.proposal("Change how many this shift needs?", press, facts, about=[shift])


def cancel_shift(task: Task, reason: Annotated[str, "Why, if the request says"] = "") -> Outcome:
    """Call off a whole shift."""
    request = Request.of(task)
    shift, reason = finding.one(request), request.quoted(reason)
    proposal = cancellation(shift, reason)
    if not reason or not _and_tell(shift):
        return proposal
    brief = f"Tell the crew why their shift is cancelled: {reason}"
    return replace(proposal, hand_on=Brief("communicator", brief, {"cancels": shift.pk}))


def cancellation(shift: Shift, reason: str) -> Outcome:
    facts = [*finding.facts(shift), *([("They are told", reason)] if reason else [])]
    press = buttons.button("Cancel the shift", buttons.cancel, shift=shift, reason=reason)
    return Outcome.proposal(
        f"Cancel this shift{_and_tell(shift)}? This can't be undone.", press, facts, about=[shift]
    )


def _and_tell(shift: Shift) -> str:
    on_it = shift.seats.filter(state__in=Seat.ACTIVE).count()
    return f", and tell the {words.people(on_it)} on it" if on_it else ""
