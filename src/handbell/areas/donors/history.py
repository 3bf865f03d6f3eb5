"""The donors' lines in the trail. Each mentions the Stewardship row, by which they can be told from all others."""

from typing import Any

from handbell.areas.donors.models import Stewardship
from handbell.core import trail


def record(template: str, /, **parts: Any) -> None:
    """As `trail.record`."""
    trail.record(template, area=Stewardship(pk=1), **parts)
