"""The starter pack: what small organizations are asked about, in many wordings. It holds no answers."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"
_SPANISH = "es: "


@dataclass(frozen=True)
class Topic:
    name: str
    english: tuple[str, ...]
    spanish: tuple[str, ...]

    @property
    def title(self) -> str:
        return self.english[0]

    @property
    def wordings(self) -> tuple[str, ...]:
        return self.english + self.spanish


@cache
def topics() -> dict[str, Topic]:
    files = sorted((EXAMPLES / "questions").glob("*.txt"))
    blocks = (block for file in files for block in file.read_text(encoding="utf-8").split("\n\n")[1:])
    return {topic.name: topic for topic in map(_topic, blocks)}


def _topic(block: str) -> Topic:
    heading, *lines = block.strip().splitlines()
    return Topic(
        heading.strip("[]"),
        english=tuple(line for line in lines if not line.startswith(_SPANISH)),
        spanish=tuple(line.removeprefix(_SPANISH) for line in lines if line.startswith(_SPANISH)),
    )
