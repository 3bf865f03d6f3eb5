import gc
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import click

from handbell.core import clock
from handbell.core.access import COMMAND_LINE
from handbell.core.errors import Refused
from handbell.core.locking import write_lock
from handbell.core.models import organization
from handbell.core.words import listed
from handbell.office import storage
from handbell.office.records import catalogue, imports, planning
from handbell.office.records.planning import Outcome, Verdict
from handbell.sheets import limits
from handbell.sheets.kinds import Kind
from handbell.sheets.mapping import AS_NOTES, LEFT_OUT, Choices
from handbell.sheets.problems import Unreadable
from handbell.sheets.reading import Reading, read
from handbell.sheets.text import fold


@click.command("import")
@click.argument("kind")
@click.argument("file", type=click.File("rb"))
@click.option("--dry-run", is_flag=True, help="Show what would happen to each row, and change nothing.")
@click.option("--agreed-to-email", is_flag=True, help="Vouch that these people agreed to get email.")
@click.option("--skip-unreadable", is_flag=True, help="Import the other rows when some can't be read.")
@click.option(
    "--column", "columns", multiple=True, metavar="HEADING=USE", help="As in 'Who=name', or 'Age=-'."
)
@click.option("--keep-unknown/--no-keep-unknown", default=None, help="Keep unknown columns as notes.")
@click.option("--sheet", help="The sheet to read, if not the one that fits best.")
@click.option("--heading-row", type=click.IntRange(0), help="The row of the headings; 0 if there are none.")
@click.option("--day-first/--month-first", default=None, help="How to read 03/04/2027.")
@click.option("--decimal-comma/--decimal-point", default=None, help="How to read 1,250.")
def command(
    kind: str, file: BinaryIO, dry_run: bool, agreed_to_email: bool, skip_unreadable: bool, **typed: Any
) -> None:
    """Import a spreadsheet of people, shifts and so on. Nobody is messaged."""
    gc.disable()  # All that is planned is needed until the command ends, so there is no garbage to find.
    click.get_current_context().call_on_close(gc.enable)
    storage.open_organization()
    importer, now = catalogue.importer(kind), clock.now()
    source, choices = file.read(limits.MAX_FILE_BYTES + 1), _choices(importer.kind, **typed)
    try:
        reading = read(source, importer.kind, country=organization().country, choices=choices)
    except Unreadable as error:
        raise Refused(str(error)) from error
    _explain(reading, typed["columns"])

    plan = planning.plan(importer, reading, vouched=agreed_to_email, now=now, progress=_tell)
    if dry_run:
        _report(plan.outcomes, f"Dry run: {planning.summary(plan.counts)}. Nothing was changed.")
        if plan.unreadable and not skip_unreadable:
            raise Refused(imports.unreadable_rows(plan.unreadable))
        return
    with write_lock():
        name = Path(getattr(file, "name", "input")).name
        upload = imports.begin(
            kind=kind, file_name=name, source=source, choices=choices, by=COMMAND_LINE, now=now
        )
        outcomes = imports.carry_out(
            upload=upload,
            plan=plan,
            skip_unreadable=skip_unreadable,
            progress=_tell,
            by=COMMAND_LINE,
            now=now,
        )
    notable = [each for each in outcomes if each.verdict in (Verdict.CHANGED, Verdict.SKIPPED)]
    _report(notable, f"{planning.summary(upload.counts)}.")
    if importer.offers_vouching and not agreed_to_email and upload.counts[Verdict.ADDED]:
        _tell(
            "Handbell won't email new people until you vouch for them: run this again with --agreed-to-email."
        )
    if importer.next_step and (step := importer.next_step(upload.pk, upload.touched, now)):
        _tell(f"{step[0]}: {organization().public_url}{step[1]}")


def _choices(kind: Kind, columns: tuple[str, ...], **typed: Any) -> Choices:
    earlier = imports.remembered(kind.name)
    uses = [*(column.key for column in kind.columns), AS_NOTES, LEFT_OUT]
    chosen = dict(column.rpartition("=")[::2] for column in columns)
    if not set(chosen.values()) <= set(uses):
        raise click.BadParameter(f"After the = give one of: {', '.join(uses)}.", param_hint="--column")
    given = {name: value for name, value in typed.items() if value is not None}
    return replace(earlier, columns={**earlier.columns, **chosen}, **given)


def _explain(reading: Reading, columns: tuple[str, ...]) -> None:
    headings = reading.layout.headings
    for heading in (column.rpartition("=")[0] for column in columns):
        if fold(heading) not in map(fold, headings):
            raise Refused(f"There is no column “{heading}”. The columns are {listed(headings)}.")
    if reading.layout.other_sheets:
        _tell(f"Read the sheet “{reading.layout.sheet.name}”, and not {listed(reading.layout.other_sheets)}.")
    if reading.layout.left_out:
        _tell(f"Not used: {listed(reading.layout.left_out)}.")
    for remark in (*reading.assumptions, *reading.passed_over):
        _tell(str(remark))


def _report(outcomes: list[Outcome], summary: str) -> None:
    click.echo("\n".join([*(f"Row {row} {verdict}: {text}" for row, verdict, text in outcomes), summary]))


def _tell(text: str) -> None:
    click.echo(text, err=True)
