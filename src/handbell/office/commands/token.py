import click

from handbell.core import accounts, clock
from handbell.core.access import COMMAND_LINE
from handbell.office import storage


@click.command("token")
def command() -> None:
    """Print a new API token."""
    storage.open_organization()
    account = accounts.coordinating()[0]
    click.echo(accounts.new_token(account=account, by=COMMAND_LINE, now=clock.now()))
