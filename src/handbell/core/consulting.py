"""Asking for a model's help by name. The rules have acted already, and that stands if no model replies."""

from collections.abc import Mapping
from datetime import datetime

from handbell.core import registry


def consult(
    name: str, words: str, facts: Mapping[str, object], *, from_outsider: bool, now: datetime
) -> bool:
    """The specialist is told `words`, later and in another thread. Its tools get `facts`, which must be JSON.

    False means that there is no model to spare.
    """
    offers = (area.consult for area in registry.areas() if area.consult)
    return any(offer(name, words, facts, from_outsider=from_outsider, now=now) for offer in offers)
