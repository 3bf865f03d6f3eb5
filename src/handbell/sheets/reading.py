"""From a laid-out sheet to rows of values, and the problems with the rest."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from handbell.sheets import limits
from handbell.sheets.files import open_sheets
from handbell.sheets.habits import Assumption, Habits
from handbell.sheets.kinds import Column, Kind, Row
from handbell.sheets.mapping import AS_NOTES, Choices, Layout, either, lay_out
from handbell.sheets.problems import BadValue, Problem, Unreadable
from handbell.sheets.text import clean, fold, is_placeholder

WHY_SKIPPED = "Why it was skipped"

_TOTAL = re.compile(r"(?i)(grand |sub-?)?(totals?|summe|gesamt)( \w+s)?\W*\d*")
_FORMULA_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|ERROR!|SPILL!|CALC!|#{2,})")


@dataclass
class Reading:
    layout: Layout
    rows: list[Row] = field(default_factory=list)
    """The rows that have no problem."""
    problems: list[Problem] = field(default_factory=list)
    passed_over: list[Problem] = field(default_factory=list)
    """Rows that are no records, such as totals."""
    assumptions: list[Assumption] = field(default_factory=list)


def read(source: bytes | str, kind: Kind, *, country: str, choices: Choices | None = None) -> Reading:
    """Read a file's bytes or pasted text. Raises `Unreadable` if none of it can be used."""
    choices = choices or Choices()
    layout = lay_out(open_sheets(source, country=country), kind, choices)
    return read_rows(layout, country=country, choices=choices)


def read_rows(layout: Layout, *, country: str, choices: Choices) -> Reading:
    layout.check()
    reading = Reading(layout)
    records = list(_records(reading))
    if not records and not reading.problems:
        raise Unreadable("There are no rows below the headings.")

    rows = [Row(number, {}) for number, _ in records]
    columns = {column.key: column for column in layout.kind.columns}
    cells = {at: [row[at] for _, row in records] for at, use in enumerate(layout.uses) if use in columns}
    distinct = {at: dict.fromkeys(texts) for at, texts in cells.items()}
    for at in sorted(cells, key=lambda at: not _is_best(columns[layout.uses[at]], layout.headings[at])):
        column = columns[layout.uses[at]]
        alike = [other for other in cells if other != at and _related(columns[layout.uses[other]], column)]
        habits = Habits(
            country,
            heading=layout.headings[at],
            cells=distinct[at],
            neighbours=[distinct[other] for other in alike],
            whole_file=distinct.values(),
            chosen={"day_first": choices.day_first, "decimal_comma": choices.decimal_comma},
            assumptions=reading.assumptions,
        )
        reading.problems += _fill(rows, cells[at], column, habits)
    _add_notes(rows, records, layout)
    _keep_sound_rows(rows, reading)
    return reading


def _is_best(column: Column[Any], heading: str) -> bool:
    return bool(column.best and re.search(column.best, fold(heading)))


def _related(one: Column[Any], other: Column[Any]) -> bool:
    """Dates are evidence about dates and numbers about numbers, but a phone is about neither."""
    return one.read.__module__ == other.read.__module__


def _records(reading: Reading) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows that hold a record, each as wide as the headings."""
    layout = reading.layout
    width, first = len(layout.headings), layout.heading_row
    heading_cells = layout.sheet.rows[first - 1] if first else None
    limits.check_shape(rows=0, columns=0, cells=width * len(layout.sheet.rows))
    for number, row in enumerate(layout.sheet.rows[first:], first + 1):
        lead = next(filter(None, map(str.strip, row)), "")
        if not lead:
            continue
        if row == heading_cells:
            reading.passed_over.append(Problem(number, "It repeats the headings."))
        elif _TOTAL.fullmatch(lead) and not any("@" in cell for cell in row):
            reading.passed_over.append(Problem(number, "It is a row of totals."))
        elif len(row) <= width or not "".join(row[width:]).strip():
            yield number, row if len(row) >= width else row + [""] * (width - len(row))
        elif width == 1:
            yield number, [", ".join(row)]
        else:
            cause = f"It has {len(row)} cells under {width} headings. Put quotes round a value with a comma."
            reading.problems.append(Problem(number, cause))


def _fill(rows: list[Row], texts: list[str], column: Column[Any], habits: Habits) -> Iterator[Problem]:
    values = {text: _value(clean(text), column, habits) for text in habits.cells}
    key = column.key
    for row, text in zip(rows, texts, strict=True):
        value = values[text]
        if isinstance(value, BadValue):
            yield Problem(row.number, str(value), habits.heading, clean(text))
        elif value is not None:
            earlier = row.values.get(key)
            row.values[key] = tuple(dict.fromkeys(earlier + value)) if earlier else value


def _value(text: str, column: Column[Any], habits: Habits) -> object:
    """The cell's value, None if it has none, or what is wrong with it."""
    if not text:
        return None
    if len(text) > limits.MAX_CELL_LENGTH:
        return BadValue(f"is longer than {limits.MAX_CELL_LENGTH:,} characters.")
    if text[0] == "#" and _FORMULA_ERROR.fullmatch(text):
        return BadValue("is a spreadsheet's error, not a value. Mend the cell, or empty it.")
    try:
        value = column.read(text, habits)
    except BadValue as error:
        return None if is_placeholder(text) else BadValue(str(error))  # A copy holds no traceback.
    return None if value in ("", ()) else value


def _add_notes(rows: list[Row], records: list[tuple[int, list[str]]], layout: Layout) -> None:
    kept = [
        (at, heading.rstrip(":"))
        for at, heading in enumerate(layout.headings)
        if layout.uses[at] == AS_NOTES and fold(heading) != fold(WHY_SKIPPED)
    ]
    if kept:
        for row, (_, cells) in zip(rows, records, strict=True):
            row.notes = "\n".join(f"{heading}: {text}" for at, heading in kept if (text := clean(cells[at])))


def _keep_sound_rows(rows: list[Row], reading: Reading) -> None:
    faulty = {problem.row for problem in reading.problems}
    needs = [
        ({column.key for column in group}, either([c for c in group if c.key in reading.layout.uses]))
        for group in reading.layout.kind.needs
    ]
    for row in rows:
        if row.number in faulty:
            continue
        if lacking := [wanted for keys, wanted in needs if keys.isdisjoint(row.values)]:
            reading.problems.append(Problem(row.number, f"It has no {lacking[0]}."))
        else:
            reading.rows.append(row)
    reading.problems.sort(key=lambda problem: problem.row)


def rows_to_mend(layout: Layout, problems: Iterable[Problem]) -> tuple[list[str], list[list[str]]]:
    """Headings and rows as they were typed, each with its reasons, to be mended and imported again."""
    reasons: dict[int, list[str]] = {}
    for problem in problems:
        reasons.setdefault(problem.row, []).append(str(problem))
    kept = [at for at, heading in enumerate(layout.headings) if fold(heading) != fold(WHY_SKIPPED)]
    width = len(layout.headings)

    def typed(number: int) -> list[str]:
        cells = layout.sheet.rows[number - 1]
        return [cells[at] if at < len(cells) else "" for at in kept] + cells[width:]

    rows = [[" ".join(why), *typed(number)] for number, why in reasons.items()]
    return [WHY_SKIPPED, *(layout.headings[at] for at in kept)], rows
