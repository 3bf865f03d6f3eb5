import click

from handbell.office import storage
from handbell.office.watching import doctor

MARKS = {"good": ("ok", "green"), "unsure": ("look", "yellow"), "mend": ("MEND", "red")}


@click.command("doctor")
def command() -> None:
    """Check the set-up, and say how to mend it. Exits 1 if anything needs mending."""
    storage.check_environment()
    verdicts = set()
    for finding in doctor.examine():
        mark, colour = MARKS[finding.verdict]
        record = f" Record: {' '.join(finding.record)}" if finding.record else ""
        click.echo(f"{click.style(f'{mark:4}', colour)}  {finding.name:8}  {finding.text}{record}")
        verdicts.add(finding.verdict)
    if "mend" in verdicts:
        raise click.exceptions.Exit(1)
