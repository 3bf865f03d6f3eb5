"""The donors' lines in the trail. Each is tied to the Stewardship row, by which they can be told from all others."""

from collections.abc import Mapping
from datetime import datetime

from handbell.areas.donors.models import Stewardship
from handbell.core import trail
from handbell.core.access import Actor


def record(
    template: str,
    /,
    *,
    by: Actor,
    at: datetime,
    words: str = "",
    figures: Mapping[str, object] | None = None,
    **slots: object,
) -> None:
    trail.record(template, area=Stewardship(pk=1), by=by, at=at, words=words, figures=figures, **slots)
