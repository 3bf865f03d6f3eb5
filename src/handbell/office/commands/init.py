import click

from handbell.areas.helpline.actions import staffing
from handbell.core import accounts, clock
from handbell.core.access import COMMAND_LINE
from handbell.core.locking import write_lock
from handbell.office import storage
from handbell.office.forms.settings import SetUpForm


@click.command("init")
@click.option("--name", required=True, help="The organization's name.")
@click.option("--time-zone", required=True, help="As in America/Chicago.")
@click.option("--email", required=True, help="The first coordinator's address.")
@click.option("--your-name", default="Coordinator", show_default=True, help="The first coordinator's name.")
def command(**typed: str) -> None:
    """Set up an organization without a browser. Its coordinator is on call for the helpline."""
    form = SetUpForm(typed)
    del form.fields["password"]
    for field, errors in form.errors.items():
        raise click.BadParameter(str(errors[0]), param_hint=f"--{field.replace('_', '-')}")
    storage.open_data()
    with write_lock():
        account = accounts.set_up(**form.cleaned_data, by=COMMAND_LINE, now=clock.now())
        staffing.set_line(on_call=account.person, by=COMMAND_LINE, now=clock.now())
    click.echo(
        f"{typed['name']} is set up. Run `handbell serve`, which prints a link for choosing your password."
    )
