"""The copies that Handbell makes by itself: their names, their folder, and clearing out the old ones."""

import re
import tempfile
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils.crypto import salted_hmac

from handbell.core import clock
from handbell.core.models import organization
from handbell.office.keeping import copying, outside, rotation, schema
from handbell.office.keeping.shelves import Shelf

BEFORE_UPGRADE = "before-upgrade-"


def folder() -> Path:
    return Path(settings.HANDBELL_DATA, "copies")


def name_for(day: date) -> str:
    return f"handbell-{_mark()}-{day}.zip"


def for_today() -> Path:
    return _make(name_for(_today()))


def before_upgrade() -> Path:
    """One for each day and shape, or an upgrade that fails at every restart would fill the disk."""
    return _make(f"{BEFORE_UPGRADE}{clock.real_now():%Y-%m-%d}-{len(schema.stored())}.zip")


def to_take_away() -> IO[bytes]:
    """It vanishes when it is closed."""
    with outside.trouble("No copy could be made"):
        file = tempfile.TemporaryFile(dir=settings.HANDBELL_DATA)  # noqa: SIM115
        copying.write(file)
    file.seek(0)
    return file


def here() -> list[Path]:
    """Newest first."""
    return sorted(folder().glob("*.zip"), key=made_at, reverse=True)


def made_at(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)


def thin_out(shelf: Shelf) -> None:
    """Touch only this organization's nightly copies: the place may be shared."""
    days = []
    for name in shelf.names():
        if found := re.fullmatch(rf"handbell-{_mark()}-(\d{{4}}-\d\d-\d\d)\.zip", name):
            with suppress(ValueError):
                days.append(date.fromisoformat(found[1]))
    for day in set(days) - rotation.kept(days, _today()):
        shelf.delete(name_for(day))


def sweep() -> None:
    copying.delete_old(folder(), BEFORE_UPGRADE, after=rotation.WEEKLY_FOR)


def _make(name: str) -> Path:
    with outside.trouble(f"The folder {folder()} can't be made"):
        folder().mkdir(mode=0o700, exist_ok=True)
    copying.make(folder() / name)
    return folder() / name


def _today() -> date:
    return clock.day_of(clock.real_now())


def _mark() -> str:
    return salted_hmac("copies", "", secret=organization().secret, algorithm="sha256").hexdigest()[:6]
