"""Logs get pasted into emails and forums, so they hold no tokens, and nobody's words."""

import logging
import re
import sqlite3
import traceback
from collections.abc import Iterator
from copy import copy

from django.db import OperationalError

LONG_PATH_PART = re.compile(r"(?<=/)[\w:=-]{20,}")
QUERY = re.compile(r"\?[^\s=]+=\S+")
# Any other error's words may quote what it choked on: a message, a row or a key.
SPEAK_OF_MACHINES = (ImportError, OperationalError, sqlite3.OperationalError)


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)
        if isinstance(record.args, tuple):
            record.args = tuple(
                _named(each) if isinstance(each, BaseException) else each for each in record.args
            )
        said = _named(record.msg) if isinstance(record.msg, BaseException) else record.getMessage()
        error = record.exc_info[1] if record.exc_info else None
        record.msg = "\n".join([QUERY.sub("?…", LONG_PATH_PART.sub("…", said)), *_story(error)])
        record.args, record.exc_info, record.exc_text = (), None, None
        return super().format(record)


def _named(error: BaseException) -> str:
    said = (
        error.strerror
        if isinstance(error, OSError)
        else error
        if isinstance(error, SPEAK_OF_MACHINES)
        else ""
    )
    return f"{type(error).__name__}: {said}" if said else type(error).__name__


def _story(error: BaseException | None, most: int = 5) -> Iterator[str]:
    """Where it happened, and what led to it, causes first."""
    if error and most:
        yield from _story(error.__cause__ or error.__context__, most - 1)
        yield f"Traceback (most recent call last):\n{''.join(traceback.format_tb(error.__traceback__))}{_named(error)}"
