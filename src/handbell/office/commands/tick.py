import click

from handbell.office import storage, worker
from handbell.office.watching import switch


@click.command("tick")
def command() -> None:
    """Do what is due, and exit. For cron or EventBridge, in place of a running worker."""
    storage.open_organization()
    with switch.telemetry():
        worker.tick()
