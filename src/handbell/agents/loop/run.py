"""What the agents on one errand share."""

from dataclasses import dataclass, field

from strands.models import Model

from handbell.agents.models import Engine
from handbell.core.specialists import Outcome, Task


class Halted(Exception):
    """The run must stop, for a reason that is no fault of the model's."""


@dataclass
class Run:
    engine: Engine
    model: Model
    task: Task
    outcomes: list[Outcome] = field(default_factory=list)
    handled_by: list[str] = field(default_factory=list)
    tokens: int = 0
    tokens_sent: int = 0  # Roughly, in the call that is under way.
    blocked: str = ""  # Why the last tool call was stopped.

    @property
    def has_changed_something(self) -> bool:
        """A request gets one change without a tap, or "an hour longer" could be added again and again."""
        return any(each.kind == Outcome.Kind.CHANGE for each in self.outcomes)

    def handed_to(self, name: str) -> Outcome | None:
        return next((each for each in self.outcomes if each.hand_on and each.hand_on.to == name), None)
