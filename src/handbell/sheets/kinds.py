"""How an area says what it can import.

AMOUNT = Column("amount", numbers.money, "gross, total amount, gift amount")
DATE = Column("date", dates.day, "gift date, date received")
GIFTS = Kind("gifts", columns=(DATE, AMOUNT, *contacts.NAMES), needs=((DATE,), (AMOUNT,)))

for row in read(data, GIFTS, country="US").rows:
    row[AMOUNT], row[DATE], contacts.full_name(row)
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from handbell.sheets.habits import Habits

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Column(Generic[T]):
    key: str
    """Its heading in exports, and the first of its names."""
    read: Callable[[str, Habits], T]
    """Turns a cell that is not empty into a value, or raises `BadValue`."""
    names: str = ""
    """Other usual headings, best first, between commas. Case, accents and punctuation don't count."""
    asked_as: str = ""
    """A pattern that finds it in a form's question, such as "Which days can you come?"."""
    looks_like: str = ""
    """A pattern for its values, by which it is known in rows that have no headings."""
    repeats: bool = False
    """Whether several columns of a file may feed it. Its values are then tuples, which are joined."""
    best: str = ""
    """A pattern for the heading whose values come first, when several feed it."""

    @property
    def label(self) -> str:
        return self.key.replace("_", " ").capitalize()


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    columns: tuple[Column[Any], ...]
    needs: tuple[tuple[Column[Any], ...], ...] = ()
    """The file, and each of its rows, must have at least one column from each of these groups."""
    takes_notes: bool = True
    """Whether other columns can be kept as notes."""
    wants: tuple[tuple[Column[Any], ...], ...] = ()
    """As `needs`, for the file alone: a row may leave these empty."""


@dataclass(slots=True)
class Row:
    number: int
    values: dict[str, Any]
    """By column key. Empty cells are absent, so that nothing known is ever blanked."""
    notes: str = ""
    """The columns kept as notes, one to a line: "T-shirt size: M"."""

    def __getitem__(self, column: Column[T]) -> T:
        value: T = self.values[column.key]
        return value

    def get(self, column: Column[T]) -> T | None:
        return self.values.get(column.key)
