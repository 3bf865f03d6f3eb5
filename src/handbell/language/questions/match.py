"""What matching takes and gives. These need no numpy, so any module may import them at start."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

# At this, the tuning set has about half as many wrong answers as the 3% that can be borne.
SURE = 0.85


class Saved(NamedTuple):
    id: int
    wordings: tuple[str, ...]
    text: str


class Candidate(NamedTuple):
    id: int
    chance: float


@dataclass(frozen=True)
class Match:
    nearest: Sequence[Candidate]
    topic: str  # Of the starter pack, if one stands out.

    @property
    def sure(self) -> int | None:
        return self.nearest[0].id if self.nearest and self.nearest[0].chance >= SURE else None

    def at_least(self, chance: float) -> list[int]:
        return [each.id for each in self.nearest if each.chance >= chance]
