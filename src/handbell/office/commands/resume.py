import click

from handbell.core import clock
from handbell.core.access import COMMAND_LINE
from handbell.core.models import organization
from handbell.office import storage
from handbell.office.keeping import restoring


@click.command("resume")
def command() -> None:
    """Let a restored copy send and fetch. Stop the original first."""
    storage.open_organization()
    restoring.resume(by=COMMAND_LINE, now=clock.now())
    paused = " Automation is still paused, as it was in the copy." if organization().paused else ""
    click.echo(f"{organization()} may send and fetch.{paused}")
