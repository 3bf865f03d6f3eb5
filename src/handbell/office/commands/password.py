import click

from handbell.core import accounts
from handbell.core.models import Account, organization
from handbell.office import server, storage


@click.command("password")
@server.port_option
def command(port: int) -> None:
    """Print a one-time link with which each of the staff can choose a new password."""
    storage.open_organization()
    address = organization().public_url or f"http://127.0.0.1:{port}"
    for account in Account.objects.filter(is_active=True):
        click.echo(f"{account.email} {address}{accounts.password_path(account)}")
