"""Who came. The door counts people as they are, so it is held to no capacity."""

from datetime import datetime

from handbell.areas.desk.models import Event, Rsvp
from handbell.areas.desk.rules.events import LARGEST_PARTY
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Refused


@action(Right.DESK)
def tick(*, rsvp: Rsvp, came: int, by: Actor, now: datetime) -> None:
    """Say how many of a party are here. Nought takes the tick back."""
    if not 0 <= came <= LARGEST_PARTY:
        raise Refused(f"Give a number from 0 to {LARGEST_PARTY}.", field="came")
    rsvp.came = came
    rsvp.save(update_fields=["came"])


@action(Right.DESK)
def count_walk_ins(*, event: Event, more: int, by: Actor, now: datetime) -> None:
    """A change and not a total, so that two doors can count at once."""
    event.walk_ins = max(0, event.walk_ins + more)
    event.save(update_fields=["walk_ins"])
