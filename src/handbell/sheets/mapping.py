"""Which sheet and row hold the headings, and what each column of the file is for."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from typing import Any

from handbell.sheets.files import Sheet
from handbell.sheets.kinds import Column, Kind
from handbell.sheets.problems import Unreadable, quoted
from handbell.sheets.text import clean, fold, plain

AS_NOTES, LEFT_OUT = "+notes", "-"

_TOP_ROWS = 30
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\b(?:your|value)\b|\d+")
_SOMEONE_ELSE = re.compile(r"emergency|parent|guardian|refer|employer|school|spouse|child|company|organi")
_ANOTHER_PERSON = re.compile(r"(emergency|parent|guardian|spouse|reference|next of kin)")
_OPEN_QUESTION = re.compile(r"(?!(may|can|do|would|will|are|is|have|i)\b).*(\?|\byour?\b)")
_DATA = re.compile(r"\S@\S+\.\w|\d{3}\W?\d{4}|\d[/-]\d\d?[/-]\d")


@dataclass(frozen=True)
class Choices:
    """The user's corrections. Plain JSON values, so that they can be kept for the next file."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """By heading: a column's key, `AS_NOTES` or `LEFT_OUT`."""
    keep_unknown: bool = False
    sheet: str | None = None
    heading_row: int | None = None
    """0 means that there are no headings."""
    day_first: bool | None = None
    decimal_comma: bool | None = None

    def for_another_file(self) -> "Choices":
        """Without what goes by position: the sheet, the heading row, and columns that had no heading."""
        named = {name: use for name, use in self.columns.items() if not re.fullmatch("Column [A-Z]+", name)}
        return replace(self, columns=named, sheet=None, heading_row=None)


@dataclass(frozen=True)
class Layout:
    kind: Kind
    sheet: Sheet
    heading_row: int
    headings: list[str]
    """One for each column of the file, none empty and no two alike."""
    uses: list[str]
    """For each heading: a column's key, `AS_NOTES` or `LEFT_OUT`."""
    other_sheets: list[str]

    @property
    def left_out(self) -> list[str]:
        """The headings of the columns that hold something and are not used."""
        rows = self.sheet.rows[self.heading_row :]
        unused = (at for at, use in enumerate(self.uses) if use == LEFT_OUT)
        return [self.headings[at] for at in unused if any(at < len(row) and row[at].strip() for row in rows)]

    def example(self, at: int) -> str:
        """One of a column's first values, by which the user can tell what it holds."""
        rows = self.sheet.rows[self.heading_row : self.heading_row + _TOP_ROWS]
        return next((quoted(row[at]) for row in rows if at < len(row) and row[at].strip()), "")

    def check(self) -> None:
        """Refuse a layout that lacks a needed column, or gives one column two sources."""
        for group in (*self.kind.needs, *self.kind.wants):
            if not any(column.key in self.uses for column in group):
                found = ", ".join(map(quoted, self.headings[:12])) + "…" * (len(self.headings) > 12)
                raise Unreadable(
                    f"No column for {either(group)} was found. The columns are {found}. "
                    "Add that column, or say which of these it is."
                )
        for column in self.kind.columns:
            if not column.repeats and self.uses.count(column.key) > 1:
                rivals = [
                    name for name, use in zip(self.headings, self.uses, strict=True) if use == column.key
                ]
                raise Unreadable(
                    f"{' and '.join(map(quoted, rivals))} are each taken as {column.label}. Choose one."
                )


def either(columns: Sequence[Column[Any]]) -> str:
    *others, last = (column.label.lower() for column in columns)
    return f"{', '.join(others)} or {last}" if others else last


def lay_out(sheets: Sequence[Sheet], kind: Kind, choices: Choices) -> Layout:
    named = [sheet for sheet in sheets if choices.sheet in (None, sheet.name)]
    if not named:
        names = ", ".join(quoted(sheet.name) for sheet in sheets if sheet.name) or "unnamed"
        raise Unreadable(f"There is no sheet called {quoted(choices.sheet or '')}. The sheets are {names}.")
    chosen = {fold(heading): use for heading, use in choices.columns.items()}
    sheet, number = _find_headings(named, kind, chosen)
    if choices.heading_row is not None:
        number = choices.heading_row
    if not 0 <= number <= len(sheet.rows):
        raise Unreadable(f"Row {number} can't hold the headings: the last row is {len(sheet.rows)}.")

    cells = sheet.rows[number - 1] if number else [""] * max(map(len, sheet.rows))
    headings = _distinct(cells)
    guesses = _by_name(cells, kind) if number else _by_looks(sheet, len(cells), kind)
    uses = _uses(headings, guesses, chosen, kind, choices.keep_unknown and kind.takes_notes)
    return Layout(kind, sheet, number, headings, uses, [other.name for other in sheets if other is not sheet])


def _uses(
    headings: list[str], guesses: dict[int, str], chosen: dict[str, str], kind: Kind, keep_unknown: bool
) -> list[str]:
    allowed = {AS_NOTES if kind.takes_notes else LEFT_OUT, LEFT_OUT, *(column.key for column in kind.columns)}
    picks = {at: use for at, name in enumerate(headings) if (use := chosen.get(fold(name))) in allowed}
    taken = {column.key for column in kind.columns if not column.repeats and column.key in picks.values()}
    uses = {at: key for at, key in guesses.items() if key not in taken} | picks
    return [uses.get(at) or (AS_NOTES if keep_unknown else LEFT_OUT) for at in range(len(headings))]


def _top(sheet: Sheet) -> Iterator[tuple[int, list[str]]]:
    filled = ((number, row) for number, row in enumerate(sheet.rows, 1) if "".join(row).strip())
    return islice(filled, _TOP_ROWS)


def _find_headings(sheets: Sequence[Sheet], kind: Kind, chosen: dict[str, str]) -> tuple[Sheet, int]:
    """The first row that names the most known columns, or else the first full row that isn't data."""

    def known(row: list[str]) -> int:
        if any(_DATA.search(cell[:200]) for cell in row if len(cell) < 40):
            return 0
        return len(_by_name(row, kind).keys() | {at for at, cell in enumerate(row) if fold(cell) in chosen})

    def filled(row: list[str]) -> int:
        return sum(1 for cell in row if cell.strip())

    scored = [(known(row), sheet, number, row) for sheet in sheets for number, row in _top(sheet)]
    most, sheet, number, _ = max(scored, key=lambda entry: (entry[0], filled(entry[3]) > 1))
    if most:
        return sheet, number
    top = list(_top(sheets[0]))
    widest = max(filled(row) for _, row in top)
    number, row = next((number, row) for number, row in top if filled(row) * 2 > widest)
    return sheets[0], 0 if any(_DATA.search(cell[:200]) for cell in row) else number


def _distinct(cells: list[str]) -> list[str]:
    headings = []
    seen: Counter[str] = Counter()
    for at, cell in enumerate(cells):
        heading = " ".join(clean(cell).split())[:300] or f"Column {_letters(at)}"
        seen[fold(heading)] += 1
        headings.append(heading if (count := seen[fold(heading)]) == 1 else f"{heading} ({count})")
    return headings


def _letters(at: int) -> str:
    return (_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


@cache
def _names(kind: Kind) -> dict[str, tuple[int, list[Column[Any]]]]:
    """Each folded name with its rank, and the columns that answer to it."""
    names: dict[str, tuple[int, list[Column[Any]]]] = {}
    for column in kind.columns:
        for rank, name in enumerate(filter(None, [column.key, *column.names.split(",")])):
            names.setdefault(fold(name), (rank, []))[1].append(column)
    return names


def _recognise(cell: str, kind: Kind) -> tuple[int, list[Column[Any]]]:
    """The columns that a heading may name, with a rank that is lower for a surer match."""
    heading = plain(clean(cell[:300]))
    if exact := _names(kind).get(fold(heading)):
        return exact
    if _SOMEONE_ELSE.search(heading):
        return 0, []
    if near := _names(kind).get(fold(_ASIDE.sub("", heading))):
        return near[0] + 100, near[1]
    asked = kind.columns if _OPEN_QUESTION.match(heading) else ()
    return 200, [column for column in asked if column.asked_as and re.search(column.asked_as, heading)][:1]


def _by_name(cells: list[str], kind: Kind) -> dict[int, str]:
    """The surest headings choose first. One that fits two columns takes the earlier, if it is free."""
    matches = [(*_recognise(cell, kind), at) for at, cell in enumerate(cells)]
    guesses: dict[int, str] = {}
    for _, columns, at in sorted(matches, key=lambda match: match[0]):
        if free := [column for column in columns if column.repeats or column.key not in guesses.values()]:
            guesses[at] = free[0].key
    addresses = {column.key for column in kind.columns if column.repeats and column.looks_like}
    return {at: key for at, key in guesses.items() if key not in addresses or _is_theirs(at, cells, guesses)}


def _is_theirs(at: int, cells: list[str], guesses: dict[int, str]) -> bool:
    """Not the second "Phone" in "Name, Phone, Emergency contact, Phone"."""
    earlier = [other for other, key in guesses.items() if key == guesses[at] and other < at]
    if not earlier:
        return not (at and fold(cells[at - 1]) in ("emergencycontact", "emergencycontactname"))
    between = cells[min(earlier) : at]
    return not any(fold(cell) == fold(cells[at]) or _ANOTHER_PERSON.match(plain(cell)) for cell in between)


def _by_looks(sheet: Sheet, width: int, kind: Kind) -> dict[int, str]:
    rows = [row for _, row in _top(sheet)]
    guesses: dict[int, str] = {}
    for column in (column for column in kind.columns if column.looks_like):
        for at in range(width):
            cells = [clean(row[at][:200]) for row in rows if at < len(row) and row[at].strip()]
            alike = sum(1 for cell in cells if re.fullmatch(column.looks_like, cell))
            if at not in guesses and alike * 2 > len(cells):
                guesses[at] = column.key
                break
    return guesses
