"""Moving an organization from SQLite to PostgreSQL, by way of a copy."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

import dj_database_url
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.utils import ConnectionHandler

from handbell.core import clock, policy
from handbell.core.access import COMMAND_LINE
from handbell.core.errors import Refused
from handbell.core.locking import write_lock
from handbell.core.models import forget_organization, organization
from handbell.office import worker
from handbell.office.keeping import copying, outside, restoring


def to_postgresql(url: str) -> None:
    if connection.vendor != "sqlite":
        raise Refused("HANDBELL_DATABASE_URL is set. Unset it, to move what is in the data folder.")
    if not url.startswith(("postgres://", "postgresql://")):
        raise Refused("Give the database's address, as in postgres://USER@HOST/NAME.")
    if not find_spec("psycopg"):
        raise Refused("Install Handbell with its “postgres” extra first.")
    if _is_running():
        raise Refused("Stop Handbell first. Whatever it did during the move would be left behind.")
    with tempfile.TemporaryFile(dir=settings.HANDBELL_DATA) as file:
        with outside.trouble("No copy could be made"):
            copying.write(file, with_photos=True)
        with _connected_to(url):
            restoring.restore(file, by=COMMAND_LINE, held=False)
    with write_lock():
        policy.store(restored_from=clock.real_now())


def _is_running() -> bool:
    """A worker that has only just stopped still looks alive, so rub out its mark and see whether that returns."""
    if not worker.is_alive():
        return False
    with write_lock():
        policy.store(worker_seen_at=None)
    time.sleep(4 * worker.POLL_SECONDS)
    forget_organization()
    return organization().worker_seen_at is not None


@contextmanager
def _connected_to(url: str) -> Iterator[None]:
    try:
        other = ConnectionHandler({DEFAULT_DB_ALIAS: dict(dj_database_url.parse(url))})[DEFAULT_DB_ALIAS]
    except ValueError as error:
        raise Refused("That address can't be read. Percent-encode any odd characters in its password.") from error
    usual, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], other
    try:
        yield
    finally:
        other.close()
        connections[DEFAULT_DB_ALIAS] = usual
        forget_organization()
