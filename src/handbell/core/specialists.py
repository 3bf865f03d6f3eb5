"""How an area describes its agents: as plain data, which `handbell.agents` alone brings to life."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from pathlib import Path
from typing import Any, Self

from django.db.models import Model, TextChoices

from handbell.core.access import Actor, Right
from handbell.core.errors import Refused

# Whoever asks, an agent neither holds these nor offers a button that needs them.
WITHHELD = frozenset({Right.DECIDE, Right.SETTINGS, Right.RECORDS})


class Unsure(Refused):
    """The request leaves something open. The reason is a question for whoever asked."""


@dataclass(frozen=True)
class Button:
    label: str
    choice: str  # A name in some area's `choices`.
    arguments: Mapping[str, object]


@dataclass(frozen=True)
class Brief:
    """All that the next agent is told, and the facts that its tools get."""

    to: str
    text: str
    facts: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    """What came of a tool. It goes to the person who asked, and never back to the model."""

    class Kind(TextChoices):
        ANSWER = "answer"
        QUESTION = "question"
        REFUSAL = "refusal"
        PROPOSAL = "proposal"  # Its button carries it out.
        CHANGE = "change"  # Its button undoes it.

    text: str
    facts: Sequence[tuple[str, str]] = ()
    link: str = ""
    kind: Kind = Kind.ANSWER
    button: Button | None = None
    about: Sequence[Model] = ()  # The trail ties its line to these.
    hand_on: Brief | None = None  # This outcome stands unless that agent betters it.

    @classmethod
    def proposal(
        cls, text: str, button: Button, facts: Sequence[tuple[str, str]] = (), *, about: Sequence[Model] = ()
    ) -> Self:
        return cls(text, facts, kind=cls.Kind.PROPOSAL, button=button, about=about)

    @classmethod
    def of_refusal(cls, refusal: Refused) -> Self:
        return cls(
            refusal.reason, kind=cls.Kind.QUESTION if isinstance(refusal, Unsure) else cls.Kind.REFUSAL
        )


@dataclass(frozen=True)
class Task:
    """A tool's first argument. The model can change none of it."""

    words: str
    by: Actor
    now: datetime
    facts: Mapping[str, Any] = field(default_factory=dict)
    standing: Outcome | None = None  # What was handed on.


class Effect(Enum):
    READS = "Changes nothing"
    PROPOSES = "Waits for your tap"
    ADVISES = "Adds to a question for you"
    DRAFTS = "Writes words that you can change"
    REPLIES = "Answers whoever asked, from records"
    TELLS = "Answers, marked as a machine"
    CHANGES = "Acts at once, with Undo"


@dataclass(frozen=True)
class Tool:
    """A typed function. The model is shown its name, its docstring and its `Annotated` arguments."""

    run: Callable[..., Outcome]
    does: str  # For a board member.
    effect: Effect
    right: Right  # Whoever asks must have it. With any but PUBLIC, the tool is private.
    recipients: Sequence[str] = ()  # Arguments that say who is meant, which only the asker may choose.
    prose: Sequence[str] = ()  # Arguments in the model's own words, held to the figures that it was handed.

    def __post_init__(self) -> None:
        if self.right in WITHHELD:
            raise ValueError(f"No agent may {self.right.value}.")

    @property
    def name(self) -> str:
        return self.run.__name__


@dataclass(frozen=True)
class Specialist:
    name: str
    does: str  # For a board member.
    prompt: str  # The same every time, so that a model can keep it cached.
    tools: Sequence[Tool]
    takes: str = ""  # The requests that Ask Handbell routes here. Without it, only code can consult it.
    examples: Sequence[str] = ()  # Of such requests, for people to see.
    wordings: Path | None = None  # Holds TOOL.txt for each tool: a dozen requests that call for it.
    hands_on_to: Sequence[str] = ()
    # Gives the rules' answer, and a brief if it is worth one.
    prepare: Callable[[Task], Outcome] | None = None
    pictures: Callable[[Task], Sequence[bytes]] | None = None  # JPEGs that it is shown with its brief.
    hears_outsiders: bool = False

    def __post_init__(self) -> None:
        private = any(tool.right != Right.PUBLIC for tool in self.tools)
        if self.hears_outsiders and (private or self.hands_on_to):
            raise ValueError(f"{self.title} hears outsiders, so it may hold no private tool, nor hand on.")

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()
