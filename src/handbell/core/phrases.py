"""The sentences of a message that an organization may put in its own words."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.utils.functional import Promise
from django.utils.translation import get_language

from handbell.core import policy, trail
from handbell.core.access import Actor, Right, action
from handbell.core.models import organization


@dataclass(frozen=True)
class Phrase:
    name: str
    label: str
    usual: Promise | str

    def __str__(self) -> str:
        """In the active language. Words in one language never stand in for another's."""
        return self.own.get(get_language() or "en", "") or str(self.usual)

    @property
    def own(self) -> dict[str, str]:
        """By language."""
        return dict(organization().phrases.get(self.name, {}))


@action(Right.SETTINGS)
def reword(*, phrase: Phrase, texts: Mapping[str, str], by: Actor, now: datetime) -> None:
    """An empty text brings back the usual one."""
    own = {language: text for language, text in texts.items() if text}
    if own != phrase.own:
        policy.store(phrases=organization().phrases | {phrase.name: own})
        trail.record("A message was reworded: {message}.", message=phrase.label, figures=own, by=by, at=now)
