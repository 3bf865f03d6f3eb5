import logging
import sys

from django.db import OperationalError

from handbell.office.logs import Discreet


def logged(message, *arguments, error=None):
    return Discreet().format(logging.makeLogRecord({"msg": message, "args": arguments, "exc_info": error}))


def test_tokens_and_queries_are_struck_out():
    assert logged("Error: %s", f"/respond/{'a1' * 12}") == "Error: /respond/…"
    assert logged("Error: %s", "/people?q=Ana+Ruiz&code=abc") == "Error: /people?…"


def test_an_error_gives_its_place_and_kind_but_not_what_it_quotes():
    words = " ".join(["my", "landlord", "hit", "me"])
    try:
        try:
            int(words)
        except ValueError as error:
            raise KeyError(words) from error
    except KeyError as error:
        line = logged("It failed: %s", error, error=sys.exc_info())
    assert "landlord" not in line
    assert all(part in line for part in ["int(words)", "ValueError", "It failed: KeyError"])


def test_a_machines_trouble_is_told_in_full():
    assert "No space left" in logged("%s", OSError(28, "No space left on device"))
    assert "database is locked" in logged("%s", OperationalError("database is locked"))
