"""Turning areas on and off. Their records stay either way."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from handbell.core import decisions, policy, registry, trail, words
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Refused
from handbell.core.models import organization
from handbell.core.registry import Area


@dataclass(frozen=True)
class StartingPoint:
    label: str
    areas: Collection[str]

    @property
    def in_words(self) -> str:
        return words.listed(area.label for area in optional() if area.name in self.areas)


STARTING_POINTS = {
    "food-bank": StartingPoint("Food bank", {"shifts", "pantry", "donors", "desk"}),
    "shelter": StartingPoint("Shelter", {"shifts", "pantry", "donors"}),
    "school": StartingPoint("School", {"shifts", "desk"}),
    "clinic": StartingPoint("Clinic", {"shifts", "donors", "desk"}),
    "mutual-aid": StartingPoint("Mutual aid group", {"shifts", "helpline", "pantry"}),
}


def optional() -> list[Area]:
    return [area for area in registry.all_areas() if area.label]


def is_on(area: Area) -> bool:
    return area.name not in organization().areas_off


@action(Right.SETTINGS)
def use(*, names: Collection[str], by: Actor, now: datetime) -> None:
    """Turn on these areas, and turn off the rest."""
    changing = [area for area in optional() if is_on(area) != (area.name in names)]
    for area in changing:
        if not by.may(area.right):
            raise Refused(f"Only someone who may {area.right.value} can turn {area.label} on or off.")
        if is_on(area):
            _wind_up(area, now)
    policy.store(areas_off=[area.name for area in optional() if area.name not in names], areas_chosen=True)
    for area in changing:
        sentence = "{part} was turned on." if is_on(area) else "{part} was turned off. Its records are kept."
        trail.record(sentence, part=area.label, by=by, at=now)


def _wind_up(area: Area, now: datetime) -> None:
    if promised := [link.label for link in area.outline.promises(now)]:
        raise Refused(
            f"{area.label} can't be turned off while people are counting on it: {words.listed(promised)}. "
            "Finish or cancel that first, so that everyone is told."
        )
    for decision in decisions.open_decisions().filter(emergency=False):
        if any(option["choice"] in area.choices for option in decision.options):
            decisions.clear(decision.key, why=f"{area.label} was turned off.", now=now)
