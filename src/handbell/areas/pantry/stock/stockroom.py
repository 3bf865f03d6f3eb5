"""The stockroom link. Whoever has it can record stock, and sees nobody's name."""

from datetime import datetime

from handbell.areas.pantry.models import Stockroom
from handbell.core import trail
from handbell.core.access import Actor, Right, action
from handbell.core.models import Entry

VOLUNTEER = Actor(Entry.ActorKind.PERSON, frozenset({Right.PANTRY}), "A volunteer in the stockroom")


@action(Right.SETTINGS)
def set_link(*, on: bool, by: Actor, now: datetime) -> None:
    """Either way, any earlier link stops working."""
    Stockroom.objects.all().delete()
    if on:
        Stockroom.objects.create()
    trail.record(
        "A new stockroom link was made." if on else "The stockroom link was turned off.", by=by, at=now
    )
