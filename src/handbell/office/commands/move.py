import click

from handbell.core.models import organization
from handbell.office import storage
from handbell.office.keeping import moving


@click.command("move")
@click.argument("database_url")
def command(database_url: str) -> None:
    """Move from SQLite to an empty PostgreSQL database, as in postgres://USER@HOST/NAME. Stop Handbell first."""
    storage.open_organization()
    moving.to_postgresql(database_url)
    click.echo(
        f"{organization()} is now in PostgreSQL. Set HANDBELL_DATABASE_URL to that address, and start Handbell.\n"
        "Its files stay where they are. So does the SQLite file, which will send nothing more."
    )
