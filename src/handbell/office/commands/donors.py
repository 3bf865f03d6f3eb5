import json
from datetime import datetime

import click

from handbell.areas.donors import queries, rating
from handbell.areas.donors.records import exporting
from handbell.core import clock
from handbell.office import storage


@click.group("donors")
def command() -> None:
    """Look at donors. Nothing is changed or sent."""


@command.command()
@click.option("--as-of", type=click.DateTime(["%Y-%m-%d"]), help="Use only the gifts up to this day.")
@click.option("--all", "everyone", is_flag=True, help="List every donor, late or not.")
@click.option("--json", "as_json", is_flag=True, help="Print a list of objects.")
def lapsing(as_of: datetime | None, everyone: bool, as_json: bool) -> None:
    """List donors who are late against their own rhythm, highest risk first."""
    storage.open_organization()
    today = as_of.date() if as_of else clock.day_of(clock.now())
    ratings, method = rating.rate(today)
    names, emails = dict(queries.donors().values_list("pk", "name")), exporting.emails()
    rows = [
        {
            "email": emails.get(each.person_id),
            "name": names.get(each.person_id),
            "risk": each.risk,
            "flagged": each.is_late(today),
            "reason": each.rhythm.reason(today) if each.rhythm else f"Gave once, on {each.last_day}.",
        }
        for each in sorted(ratings, key=lambda each: -each.risk)
        if everyone or each.is_late(today)
    ]
    click.echo(method, err=True)
    lines = (f"{it['risk']:4.0%}  {it['name']} ({it['email'] or 'no email'}). {it['reason']}" for it in rows)
    click.echo(json.dumps(rows) if as_json else "\n".join(lines) or "Nobody is late.")
