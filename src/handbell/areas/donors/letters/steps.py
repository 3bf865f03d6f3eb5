"""Moving a letter from one state to the next, with its due time, its question and its line in the trail."""

from datetime import datetime

from handbell.areas.donors import history
from handbell.areas.donors.letters import questions
from handbell.areas.donors.models import DonorLetter
from handbell.core import decisions, due
from handbell.core.access import RULES, Actor

Kind, State = DonorLetter.Kind, DonorLetter.State

JOB = "donors.letter"


def put_forward(letter: DonorLetter, now: datetime) -> None:
    """Other words are another question, so that no answer to the old one can approve them."""
    letter.save()
    due.schedule(JOB, letter, letter.waits_until)
    decisions.clear(letter.key, now=now)
    if letter.state == State.WAITING and letter.kind != Kind.THANKS:
        questions.ask_about(letter, now)


def close(letter: DonorLetter, state: str, now: datetime) -> None:
    letter.state = state
    letter.save()
    due.cancel(letter, JOB)
    decisions.clear(letter.key, now=now, why=letter.note)


def withdraw(letter: DonorLetter, why: str, now: datetime, *, mistaken: bool) -> None:
    letter.note, letter.mistaken = why, mistaken
    record("Withdrew the {letter} to {person}. {why}", letter, RULES, now, why=why)
    close(letter, State.WITHDRAWN, now)


def record(sentence: str, letter: DonorLetter, by: Actor, now: datetime, **slots: str) -> None:
    history.record(sentence, letter=letter, person=letter.person, by=by, at=now, **slots)
