"""A letter until it is approved: drafted, reworded, snoozed, rejected or withdrawn. Nothing here sends."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from handbell.areas.donors import history, queries
from handbell.areas.donors.letters import questions, wording
from handbell.areas.donors.models import DonorLetter, Gift, Stewardship
from handbell.areas.donors.queries import Giving
from handbell.core import clock, decisions, due, outbox, words
from handbell.core.access import RULES, Actor, Right, action
from handbell.core.consulting import consult
from handbell.core.errors import Refused
from handbell.core.models import Person

Kind, State = DonorLetter.Kind, DonorLetter.State

JOB = "donors.letter"
WRITER = "letter_writer"
WAITS_FOR, SNOOZES_FOR = timedelta(days=14), timedelta(days=30)


@action(Right.DONORS)
def draft(*, person: Person, by: Actor, now: datetime) -> DonorLetter:
    """The letter that their giving calls for: about a lapse if they are late, and otherwise their thanks."""
    giving, stewardship, today = queries.giving_of(person), Stewardship.current(), clock.day_of(now)
    kind = kind_for(giving, now)
    if reason := why_not_draft(giving, stewardship, now):
        raise Refused(f"No letter was drafted for {person}. {reason}")
    subject, body = wording.write(kind, giving, stewardship)
    letter = DonorLetter.objects.create(
        person=person,
        kind=kind,
        reason=giving.reason(today),
        last_day=giving.gifts[-1].day,
        last_cents=_last_cents(giving),
        subject=subject,
        body=body,
        by_post=not queries.working_email(person),
        drafted_at=now,
        waits_until=now + WAITS_FOR,
    )
    _record("Drafted a {letter} to {person}. {why}", letter, by, now, why=letter.reason)
    _put_forward(letter, now)
    if person.language == "en" and not wording.own_text(kind, stewardship):
        facts = {"letter": letter.pk, "version": letter.version}
        consult(WRITER, brief(giving, stewardship), facts, from_outsider=False, now=now)
    return letter


def kind_for(giving: Giving, now: datetime) -> str:
    if not (giving.rhythm and giving.is_late(clock.day_of(now))):
        return Kind.THANKS
    return Kind.MONTHLY if giving.rhythm.monthly else Kind.LAPSE


def brief(giving: Giving, stewardship: Stewardship) -> str:
    """All that a model is told. The donor's name is not in it."""
    said = wording.facts(giving)
    lines = [
        f"We are: {said['organization']}",
        stewardship.what_gifts_do and f"What gifts do: {stewardship.what_gifts_do}",
        f"Their last gift: {said['amount']} on {said['date']}",
    ]
    return "\n".join(filter(None, lines))


def why_not_draft(giving: Giving, stewardship: Stewardship, now: datetime) -> str:
    if not giving.gifts:
        return "No gift of theirs counts."
    if reason := queries.why_not_write(giving.person):
        return reason
    letters = giving.person.donor_letters.filter(mistaken=False)
    if letters.filter(state__in=DonorLetter.LIVE).exists():
        return "They have one already."
    if recent := (letters & resting(stewardship, now)).order_by("drafted_at").last():
        again = recent.drafted_at + timedelta(days=stewardship.rest_days)
        return f"One was drafted on {words.day(recent.drafted_at)}, so the next can be on {words.day(again)}."
    return _household_gave(giving) if kind_for(giving, now) != Kind.THANKS else ""


def resting(stewardship: Stewardship, now: datetime) -> QuerySet[DonorLetter]:
    """The letters whose donors may not be drafted for yet. A snooze does not shorten the rest."""
    since = now - timedelta(days=stewardship.rest_days)
    letters = DonorLetter.objects.filter(mistaken=False)
    return letters.filter(drafted_at__gt=since) | letters.filter(sent_on__gt=clock.day_of(since))


@action(Right.DONORS)
def edit(*, letter: DonorLetter, version: int, subject: str, body: str, by: Actor, now: datetime) -> None:
    check_unchanged(letter, version)
    if (subject, body) != (letter.subject, letter.body):
        reword(letter, subject=subject, body=body, by=by, now=now)


def reword(
    letter: DonorLetter, *, subject: str, body: str, by: Actor, now: datetime, asking: bool = True
) -> None:
    author = Person.objects.filter(pk=by.person_id or 0).first()
    letter.subject, letter.body, letter.worded_by = subject, body, author.name if author else by.name
    letter.version += 1
    _record("Reworded the {letter} to {person}.", letter, by, now)
    if asking:
        _put_forward(letter, now)


@action(Right.DONORS)
def reject(*, letter: DonorLetter, by: Actor, now: datetime) -> None:
    if letter.state != State.REJECTED:
        _check_draft(letter)
        _record("Rejected the {letter} to {person}.", letter, by, now)
        close(letter, State.REJECTED, now)


@action(Right.DONORS)
def discard(*, letter: DonorLetter, by: Actor, now: datetime) -> None:
    """As if it had never been drafted."""
    _check_draft(letter)
    withdraw(letter, "It was drafted by mistake.", now, mistaken=True)


@action(Right.DONORS)
def snooze(*, letter: DonorLetter, by: Actor, now: datetime) -> None:
    _check_draft(letter)
    if letter.state != State.SNOOZED:
        letter.state, letter.waits_until = State.SNOOZED, now + SNOOZES_FOR
        _record(
            "Snoozed the {letter} to {person} until {day}.",
            letter,
            by,
            now,
            day=words.day(letter.waits_until),
        )
        _put_forward(letter, now)


def tend(letter: DonorLetter, now: datetime) -> datetime | None:
    """Its time is up: a snoozed draft returns, and one that nobody answered expires."""
    if letter.state == State.WAITING:
        _record("Nobody approved the {letter} to {person}, so it was not sent.", letter, RULES, now)
        close(letter, State.EXPIRED, now)
    elif letter.state == State.SNOOZED and not withdraw_if_overtaken(letter, now):
        letter.state, letter.waits_until = State.WAITING, now + WAITS_FOR
        letter.reason = queries.giving_of(letter.person).reason(clock.day_of(now))
        _put_forward(letter, now)
        return letter.waits_until
    return None


def recheck(letters: QuerySet[DonorLetter], now: datetime) -> None:
    for letter in letters.filter(state__in=DonorLetter.LIVE).select_related("person"):
        if withdraw_if_overtaken(letter, now) or not letter.is_draft:
            continue
        if letter.by_post == bool(queries.working_email(letter.person)):
            letter.by_post, letter.version = not letter.by_post, letter.version + 1
            _put_forward(letter, now)


def withdraw_if_overtaken(letter: DonorLetter, now: datetime) -> bool:
    why, mistaken = overtaken(letter, now)
    # An approved letter can be called back only until the courier has it.
    if why and (letter.state != State.SENDING or outbox.drop_topic(letter.key, why=why)):
        withdraw(letter, why, now, mistaken=mistaken)
    return letter.state == State.WITHDRAWN


def overtaken(letter: DonorLetter, now: datetime) -> tuple[str, bool]:
    """Why it must not go, if it must not, and whether that is because the records were wrong."""
    giving, about_lapse = queries.giving_of(letter.person), letter.kind != Kind.THANKS
    if reason := queries.why_not_write(letter.person):
        return reason, False
    if giving.last_day and giving.last_day > letter.last_day:
        return "They have given again.", False
    if (giving.last_day, _last_cents(giving)) != (letter.last_day, letter.last_cents):
        return "The gift that it speaks of has changed.", True
    if about_lapse and not giving.is_late(clock.day_of(now)):
        return "With their other gifts, they are not late.", True
    return _household_gave(giving) if about_lapse else "", False


def withdraw(letter: DonorLetter, why: str, now: datetime, *, mistaken: bool) -> None:
    letter.note, letter.mistaken = why, mistaken
    _record("Withdrew the {letter} to {person}. {why}", letter, RULES, now, why=why)
    close(letter, State.WITHDRAWN, now)


def close(letter: DonorLetter, state: str, now: datetime) -> None:
    letter.state = state
    letter.save()
    due.cancel(letter, JOB)
    decisions.clear(letter.key, now=now, why=letter.note)


def check_unchanged(letter: DonorLetter, version: int) -> None:
    _check_draft(letter)
    if letter.version != version:
        raise Refused("The letter was changed after you opened it, so nothing was done. Read it again.")


def _check_draft(letter: DonorLetter) -> None:
    if not letter.is_draft:
        raise Refused(
            f"This is no longer a draft: {letter.get_state_display().lower()}. {letter.note}".strip()
        )


def _put_forward(letter: DonorLetter, now: datetime) -> None:
    """Other words are another question, so that no answer to the old one can approve them."""
    letter.save()
    due.schedule(JOB, letter, letter.waits_until)
    decisions.clear(letter.key, now=now)
    if letter.state == State.WAITING and letter.kind != Kind.THANKS:
        questions.ask_about(letter, now)


def _household_gave(giving: Giving) -> str:
    """They have not lapsed if the household's gifts now come in another name."""
    others = Gift.objects.counted().filter(person__in=queries.household_of(giving.person))
    return (
        "Someone in their household has given since."
        if others.filter(day__gt=giving.last_day).exists()
        else ""
    )


def _last_cents(giving: Giving) -> int:
    return sum(gift.kept for gift in giving.latest)


def _record(sentence: str, letter: DonorLetter, by: Actor, now: datetime, **slots: str) -> None:
    history.record(
        sentence, letter=letter, person=letter.person, by=by, at=now, figures=None, words="", **slots
    )
