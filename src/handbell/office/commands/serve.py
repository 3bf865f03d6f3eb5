import click
from django.conf import settings

from handbell.core import accounts
from handbell.core.models import Account, organization
from handbell.office import server, storage
from handbell.office.views.sign_in import console_path


@click.command("serve")
@server.port_option
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other computers reach it.")
def command(port: int, host: str) -> None:
    """Run the pages and the worker."""
    storage.open_data()
    server.serve(host=host, port=port, greet=_greet)


def _greet(address: str) -> None:
    if settings.HANDBELL_PROXIES:  # In a container, the local address leads nowhere.
        address = organization().public_url or address
    if not organization().is_set_up:
        click.echo(f"Open this one-time link to set Handbell up:\n{address}{console_path('set-up')}")
    elif not any(account.has_usable_password() for account in Account.objects.all()):
        path = accounts.password_path(Account.objects.earliest("pk"))
        click.echo(f"Open this one-time link to choose your password:\n{address}{path}")
    else:
        click.echo(f"Handbell is running for {organization()}:\n{address}")
