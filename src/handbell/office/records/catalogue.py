"""What the areas have said about their records."""

from handbell.core import registry
from handbell.core.access import Actor
from handbell.core.errors import Refused
from handbell.core.records.offers import Export, Importer, Records, Tie


def every_area() -> list[Records]:
    """Those that are turned off too, since they still hold records."""
    return [area.records for area in registry.all_areas()]


def importers() -> dict[str, Importer]:
    found = {each.kind.name: each for area in registry.areas() for each in area.records.imports}
    return {"people": found.pop("people"), **found}


def importer(name: str) -> Importer:
    if name not in importers():
        raise Refused(f"Handbell can't import “{name}”. It can import: {', '.join(importers())}.")
    return importers()[name]


def exports() -> dict[str, Export]:
    found = {each.name: each for records in every_area() for each in records.exports}
    return {"people": found.pop("people"), **found}


def closed_to(reader: Actor) -> set[str]:
    """The names of the imports and exports of areas that they may not see."""
    closed = [area.records for area in registry.all_areas() if not reader.may(area.right)]
    imported = {each.kind.name for records in closed for each in records.imports}
    return imported | {each.name for records in closed for each in records.exports}


def ties() -> list[Tie]:
    return [tie for records in every_area() for tie in records.ties]
