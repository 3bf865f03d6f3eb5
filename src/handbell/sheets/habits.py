"""The habits of one column: whether the day comes first, and which mark is the decimal one.

"03/04/2027" and "1,250" can each be read in two ways. A reader that meets such a value asks here,
and the answer holds for the whole column. It comes from the first of these that has one: the
column's own values, the user's choice, its heading, the file's other columns, and the country.
"""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from handbell.sheets import countries
from handbell.sheets.problems import BadValue, quoted
from handbell.sheets.text import plain

Habit = Literal["day_first", "decimal_comma"]

_BY_COUNTRY = "as is usual in your country"
_NUMERIC_DATE = re.compile(r"(?<![\d:./-])(\d\d?)(\. |[./ -])(\d\d?)\2(?:\d{4}|\d\d)(?![\d:])")
DOTTED_DATE = re.compile(r"(?<![\d.])\d\d?\. ?\d\d?\. ?\d\d")
_COMMA_AMOUNT = re.compile(r"\D{0,5}\d[\d. ]*,\d\d\D{0,5}")
_DECIMAL_MARK = re.compile(r"[^\d.,]*(?:\d[\d ']*([.,]))?[\d ']*([.,])(\d+)[^\d.,]*")
_AFTERNOON_HOUR = re.compile(r"(?<![\d:.])(1[3-9]|2[0-3])[:h]\d\d")


@dataclass(frozen=True)
class Assumption:
    """How a column's two-way values were read, and why, for the user to check."""

    habit: Habit
    value: bool
    column: str
    because: str

    def __str__(self) -> str:
        reading = {
            ("day_first", True): "the day comes first, so 03/04 is 3 April",
            ("day_first", False): "the month comes first, so 03/04 is March 4",
            ("decimal_comma", True): "a comma marks decimals, so 1.250 is over a thousand",
            ("decimal_comma", False): "a point marks decimals, so 1,250 is over a thousand",
        }[self.habit, self.value]
        return f"In {quoted(self.column)} {reading}, {self.because}."


@dataclass
class Habits:
    """`Habits(country)` alone serves for a single value, such as one typed into a form."""

    country: str
    heading: str = ""
    cells: Collection[str] = ()
    neighbours: Sequence[Collection[str]] = ()
    whole_file: Collection[Collection[str]] = ()
    chosen: dict[Habit, bool | None] = field(default_factory=dict)
    assumptions: list[Assumption] = field(default_factory=list)

    def day_first(self) -> bool:
        return _answer(self._day_first)

    def decimal_comma(self) -> bool:
        return _answer(self._decimal_comma)

    def guessed(self, habit: Habit) -> bool | None:
        """What was assumed of this column from the country alone, if anything was."""
        guesses = (each for each in self.assumptions if each.because == _BY_COUNTRY)
        return next(
            (each.value for each in guesses if (each.habit, each.column) == (habit, self.heading)), None
        )

    @cached_property
    def has_24_hour_clock(self) -> bool:
        written = "\n".join(cell for cells in (self.cells, *self.neighbours) for cell in cells)
        return bool(_AFTERNOON_HOUR.search(written)) and not re.search(r"(?i)\d\s?[ap]\.?m", written)

    @cached_property
    def _day_first(self) -> bool | str:
        hint = re.search(r"\b(?:(dd?.mm?)|mm?.dd?).(?:yy|aa|jj)|(datum)\b", plain(self.heading))
        usual = countries.puts_day_first(self.country)
        return self._settle("day_first", _shows_day_first, usual, hint and any(hint.groups()))

    @cached_property
    def _decimal_comma(self) -> bool | str:
        return self._settle("decimal_comma", _shows_decimal_comma, countries.uses_decimal_comma(self.country))

    def _settle(
        self, habit: Habit, shows: Callable[[str], bool | None], usual: bool, hint: bool | None = None
    ) -> bool | str:
        """The habit, or else why there is none."""
        own = _examples(shows, [self.cells])
        if len(own) != 1 and (chosen := self.chosen.get(habit)) is not None:
            value, because = chosen, "as you chose"
        elif len(own) > 1:
            return (
                f"can be read in two ways, as the column has both {quoted(own[True])} and "
                f"{quoted(own[False])}. Write them all one way, or choose how to read them."
            )
        elif not own and hint is not None:
            value, because = hint, "as its heading says"
        elif len(examples := own or _examples(shows, self.neighbours)) == 1:
            value, example = examples.popitem()
            because = f"as in {quoted(example)}"
        elif habit == "day_first" and not usual and (amount := self._european_amount()):
            value, because = True, f"as is usual beside amounts like {quoted(amount)}"
        else:
            value, because = usual, _BY_COUNTRY
        self.assumptions.append(Assumption(habit, value, self.heading, because))
        return value

    def _european_amount(self) -> str | None:
        """Nobody who writes dates with dots, and amounts with a decimal comma, puts the month first."""
        if not any(map(DOTTED_DATE.search, self.cells)):
            return None
        return next(
            (cell for cells in self.whole_file for cell in cells if _COMMA_AMOUNT.fullmatch(cell)), None
        )


def _answer(settled: bool | str) -> bool:
    if isinstance(settled, str):
        raise BadValue(settled)
    return settled


def _examples(shows: Callable[[str], bool | None], columns: Sequence[Collection[str]]) -> dict[bool, str]:
    """The first cell that shows each way of writing."""
    examples: dict[bool, str] = {}
    for cells in columns:
        for cell in cells:
            if len(cell) < 60 and (way := shows(plain(cell))) is not None:
                examples.setdefault(way, cell)
    return examples


def _shows_day_first(text: str) -> bool | None:
    if found := _NUMERIC_DATE.search(text):
        first, second = int(found[1]), int(found[3])
        if min(first, second) <= 12 < max(first, second) <= 31:
            return first > 12
    return None


def _shows_decimal_comma(text: str) -> bool | None:
    found = _DECIMAL_MARK.fullmatch(text)
    if not found:
        return None
    earlier, last, digits = found.groups()
    if earlier == last:
        return last == "." if len(digits) == 3 else None
    return last == "," if earlier or len(digits) != 3 else None
