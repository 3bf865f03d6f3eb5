"""CiviCRM's APIv4 over REST: https://docs.civicrm.org/dev/en/latest/api/v4/rest/"""

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from handbell.areas.donors.models import CiviSite
from handbell.sheets.limits import MAX_ROWS

if TYPE_CHECKING:
    import httpx2

PAGE_SIZE = 500
TIMEOUT_SECONDS = 60


class Unavailable(Exception):
    """If it `needs_mending`, waiting won't help."""

    def __init__(self, reason: str, *, needs_mending: bool = False) -> None:
        super().__init__(reason)
        self.needs_mending = needs_mending


def get_all(site: CiviSite, entity: str, fields: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Paged by id, since an offset would skip a record when an earlier one is deleted meanwhile."""
    import httpx2

    headers = {"X-Civi-Auth": f"Bearer {site.api_secret}", "X-Requested-With": "XMLHttpRequest"}
    if site.site_secret:
        headers["X-Civi-Key"] = site.site_secret
    last, count = 0, 0
    with httpx2.Client(headers=headers, timeout=TIMEOUT_SECONDS) as client:
        while page := _page(client, f"{site.url}/civicrm/ajax/api4/{entity}/get", fields, after=last):
            yield from page
            last, count = page[-1]["id"], count + len(page)
            if count > MAX_ROWS:
                raise Unavailable(f"CiviCRM has more than {MAX_ROWS:,} records to give.", needs_mending=True)


def _page(client: "httpx2.Client", url: str, fields: Sequence[str], *, after: int) -> list[dict[str, Any]]:
    import httpx2

    params = {"select": fields, "where": [["id", ">", after]], "orderBy": {"id": "ASC"}, "limit": PAGE_SIZE}
    try:
        response = client.post(url, data={"params": json.dumps(params)})
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise Unavailable(f"CiviCRM can't be reached ({type(error).__name__}).") from error
    status = response.status_code
    if status in (401, 403):
        reason = "CiviCRM refused the key. Check it, and that its user may see contacts and contributions."
        raise Unavailable(reason, needs_mending=True)
    if status == 429 or response.is_server_error:
        raise Unavailable(f"CiviCRM is having trouble ({status}).")
    try:
        values: list[dict[str, Any]] = response.json()["values"]
        if all(record["id"] > after for record in values):
            return values
    except (ValueError, KeyError, TypeError):
        pass
    raise Unavailable(
        f"That address did not answer as CiviCRM does ({status}). Check it.", needs_mending=True
    )
