import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from handbell.agents import engine
from handbell.areas.pantry.offers import reading as offers
from handbell.core import clock
from handbell.language import embedding
from handbell.language.classifier import Example
from handbell.language.help_requests.screen import screen_request
from handbell.language.mail import MAX_BYTES, Mail, parse_mail
from handbell.language.quoting import own_words
from handbell.language.replies import read_reply
from handbell.office import reading_questions, storage
from handbell.office.incoming import route, second_reading

HOW = 'Give one JSON object a line: {"text": "…"} or {"file": "a.eml"}.'


@click.group("read")
def command() -> None:
    """Show how text would be understood. It changes nothing."""


@command.command("reply", epilog=HOW)
def reply() -> None:
    """Read replies from standard input, and print a JSON object for each."""
    storage.open_data()
    embedding.fetch_model()
    _read_each(partial(_as_reply, corrections=route.corrections()))


def _as_reply(mail: Mail, corrections: list[Example]) -> dict[str, object]:
    if mail.automatic:
        return {"reading": "automatic", **asdict(mail.automatic)}
    if mail.problem:
        return {"reading": "unclear", "problem": mail.problem}
    reading = read_reply(mail.words, corrections=corrections)
    doubtful = reading.summary == "unclear" and reading.choice is None and engine.current().provider
    return {
        "reading": reading.summary,
        "words": mail.words,
        "concern": reading.concern,
        "choice": reading.choice,
        **(second_reading.read_now(mail.words) if doubtful else {}),
    }


@command.command("offer", epilog=HOW)
def offer() -> None:
    """Read offers of goods from standard input, and print a JSON object for each."""
    storage.open_data()
    embedding.fetch_model()
    _read_each(_as_offer)


def _as_offer(mail: Mail) -> dict[str, object]:
    return offers.shown(offers.read(mail.words, clock.now(), whole_message=mail.text))


@command.command("request", epilog=HOW)
def request() -> None:
    """Screen requests for help from standard input, and print a JSON object for each."""
    embedding.fetch_model()
    _read_each(_as_request)


def _as_request(mail: Mail) -> dict[str, object]:
    screening = screen_request(f"{mail.subject}\n{mail.text}".strip())
    return {"reading": screening.level, "concerns": screening.concerns or None}


@command.command("question", epilog=HOW)
def question() -> None:
    """Match questions from standard input to the saved answers, and print a JSON object for each."""
    storage.open_data()
    embedding.fetch_model()
    _read_each(reading_questions.as_question)


def _read_each(read: Callable[[Mail], dict[str, object]]) -> None:
    """A line that can't be used gets its own line of output, so that the rest keep their places."""
    failed = False
    for number, line in enumerate(sys.stdin.buffer, start=1):
        if not line.strip():
            continue
        try:
            result = read(_load(line))
        except (OSError, ValueError) as error:
            reason = f"{error.filename}: {error.strerror}." if isinstance(error, OSError) else HOW
            click.echo(f"Line {number}: {reason}", err=True)
            result, failed = {"reading": None, "error": reason}, True
        click.echo(json.dumps(result))
    if failed:
        raise click.exceptions.Exit(1)


def _load(line: bytes) -> Mail:
    match json.loads(line):
        case {"text": str(text)}:
            return Mail(words=own_words(text), text=text)
        case {"file": str(name)}:
            with Path(name).open("rb") as file:
                return parse_mail(file.read(MAX_BYTES + 1))
    raise ValueError(line)
