from typing import BinaryIO

import click

from handbell.core import words
from handbell.core.access import COMMAND_LINE
from handbell.core.models import organization
from handbell.office import storage
from handbell.office.keeping import restoring


@click.command("restore")
@click.argument("file", type=click.File("rb"))
def command(file: BinaryIO) -> None:
    """Restore a copy into an empty folder or database. It sends nothing until it is resumed."""
    storage.check_environment()
    restoring.restore(file, by=COMMAND_LINE)
    click.echo(f"{organization()} is restored.")
    if made_at := organization().restored_from:
        click.echo(
            f"It holds everything up to {words.when(made_at)}, and sends and fetches nothing yet. "
            "Once the original has stopped for good, resume it on Today, or with `handbell resume`."
        )
