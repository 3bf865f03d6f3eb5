"""Events and RSVPs, for programs."""

from dataclasses import replace
from datetime import date, datetime
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema
from pydantic import Field, StringConstraints

from handbell.areas.desk.events import door, places, planning, rsvps
from handbell.areas.desk.models import Event, Rsvp
from handbell.areas.desk.rules import events as rules
from handbell.core.api import ONE_LINE, PAGE_SIZE, Body, Id, Moment, Text, calling
from handbell.core.locking import write_lock
from handbell.core.models import organization

router = Router(tags=["Events"])

Line = Annotated[str, StringConstraints(strip_whitespace=True, pattern=ONE_LINE)]
Title = Annotated[Line, Field(min_length=1, max_length=100)]
Place = Annotated[Line, Field(max_length=200)]
Places = Annotated[int, Field(ge=1, le=rules.MOST_PLACES)]
Party = Annotated[int, Field(ge=1, le=rules.LARGEST_PARTY)]


class EventIn(Body):
    title: Title
    starts_at: Moment
    ends_at: Moment
    place: Place = ""
    parking: Text = ""
    about: Text = ""
    capacity: Places | None = Field(None, description="In people. Null is no limit.")
    largest_party: Party = rules.USUAL_PARTY
    rsvp_by: date | None = None
    takes_rsvps: bool = True
    listed: bool = True


class EventChange(EventIn):
    """Only the fields that are sent change."""

    title: Title = Field(None)  # type: ignore[assignment]
    starts_at: Moment = Field(None)  # type: ignore[assignment]
    ends_at: Moment = Field(None)  # type: ignore[assignment]


class EventOut(Schema):
    id: int
    title: str
    starts_at: datetime
    ends_at: datetime
    place: str
    parking: str
    about: str
    capacity: int | None
    largest_party: int
    rsvp_by: date | None
    takes_rsvps: bool
    listed: bool
    cancelled: bool
    going: int
    waiting: int
    places_left: int | None
    url: str

    @staticmethod
    def resolve_url(event: Event) -> str:
        return organization().public_url + event.path


class Events(Schema):
    items: list[EventOut]


class Reason(Body):
    reason: Text = ""


class RsvpIn(Body):
    name: Annotated[Line, Field(min_length=1, max_length=120)]
    email: Annotated[Line, Field(max_length=254)] = ""
    size: Party = 1
    note: Text = ""
    language: Literal["en", "es"] = "en"


class RsvpChange(Body):
    size: Party | None = None
    came: Annotated[int, Field(ge=0, le=rules.LARGEST_PARTY)] | None = None


class RsvpOut(Schema):
    id: int
    event_id: int
    person_id: int
    name: str = Field(alias="person.name")
    email: str = Field(alias="person.email")
    size: int
    status: Rsvp.State = Field(alias="state")
    note: str
    came: int


class Rsvps(Schema):
    items: list[RsvpOut]


def _event(id: int) -> Event:
    return get_object_or_404(Event.objects.counted(), pk=id)


@router.post("events", response=EventOut)
def post_event(request: HttpRequest, body: EventIn) -> Event:
    return _event(planning.post(plan=planning.Plan(**body.model_dump()), **calling(request)).pk)


@router.get("events", response=Events)
def list_events(request: HttpRequest, after: Id = 0) -> dict[str, Any]:
    return {"items": Event.objects.counted().filter(pk__gt=after).order_by("pk")[:PAGE_SIZE]}


@router.get("events/{id}", response=EventOut)
def get_event(request: HttpRequest, id: Id) -> Event:
    return _event(id)


@router.patch("events/{id}", response=EventOut)
def change_event(request: HttpRequest, id: Id, body: EventChange) -> Event:
    """Guests are told of a new time or place."""
    with write_lock():
        event = _event(id)
        plan = replace(planning.Plan.of(event), **body.model_dump(exclude_unset=True))
        planning.change(event=event, plan=plan, **calling(request))
    return _event(id)


@router.post("events/{id}/cancel", response=EventOut)
def cancel_event(request: HttpRequest, id: Id, body: Reason) -> Event:
    planning.cancel(event=_event(id), reason=body.reason, **calling(request))
    return _event(id)


@router.post("events/{id}/rsvps", response=RsvpOut)
def add_rsvp(request: HttpRequest, id: Id, body: RsvpIn) -> Rsvp:
    """The caller vouches for the address. The same name and email again changes the party's size."""
    return rsvps.add(event=_event(id), **body.model_dump(), **calling(request))


@router.get("events/{id}/rsvps", response=Rsvps)
def list_rsvps(request: HttpRequest, id: Id, after: Id = 0) -> dict[str, Any]:
    parties = _event(id).rsvps.select_related("person").prefetch_related("person__contacts")
    return {"items": parties.filter(pk__gt=after).order_by("pk")[:PAGE_SIZE]}


@router.get("rsvps/{id}", response=RsvpOut)
def get_rsvp(request: HttpRequest, id: Id) -> Rsvp:
    return get_object_or_404(Rsvp, pk=id)


@router.patch("rsvps/{id}", response=RsvpOut)
def change_rsvp(request: HttpRequest, id: Id, body: RsvpChange) -> Rsvp:
    """Change the party's size, or say how many of it came."""
    with write_lock():
        rsvp = get_object_or_404(Rsvp, pk=id)
        if body.size is not None:
            places.resize(rsvp=rsvp, size=body.size, **calling(request))
        if body.came is not None:
            door.tick(rsvp=rsvp, came=body.came, **calling(request))
    return rsvp


@router.post("rsvps/{id}/cancel", response=RsvpOut)
def cancel_rsvp(request: HttpRequest, id: Id) -> Rsvp:
    rsvp = get_object_or_404(Rsvp, pk=id)
    places.cancel(rsvp=rsvp, **calling(request))
    return rsvp
