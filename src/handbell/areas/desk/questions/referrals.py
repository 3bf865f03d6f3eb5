"""Passing a question to a person. All who ask the same thing share one Decision, and one reply."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import translation
from django.utils.text import Truncator

from handbell.areas.desk.models import Chat, Question, Referral, SavedAnswer
from handbell.areas.desk.models.questions import LONGEST_ANSWER
from handbell.areas.desk.questions import floods, letters, reading, replies, saved
from handbell.core import decisions, trail, words
from handbell.core.access import Actor, Right, action
from handbell.core.decisions import Option
from handbell.core.errors import Refused
from handbell.core.models import Decision, Person

OPEN_FOR = timedelta(days=14)
MOST_OPEN, MOST_QUOTED = 200, 3
WORTH_SUGGESTING = 0.15


def waiting() -> QuerySet[Referral]:
    return Referral.objects.filter(closed_at=None)


def refer(question: Question, chat: Chat, now: datetime) -> bool:
    """False if there is no room for it."""
    referral = waiting().filter(pk=reading.referral_like(question.words) or 0).first()
    if referral is None and not (floods.may_pass_on(chat, now) and waiting().count() < MOST_OPEN):
        return False
    question.referral = referral or Referral.objects.create(opened_at=now)
    question.save(update_fields=["referral"])
    ring(question.referral, now, suggested=suggestions(question, now, least=WORTH_SUGGESTING))
    return True


def ring(referral: Referral, now: datetime, *, suggested: Sequence[SavedAnswer] = ()) -> None:
    asked = list(referral.questions.select_related("chat__person").order_by("pk"))
    people = len({each.chat_id for each in asked})
    quotes = list(dict.fromkeys(f"“{Truncator(' '.join(each.words.split())).chars(300)}”" for each in asked))
    decisions.ring(
        referral.key,
        title=f"{people} people asked the same question" if people > 1 else "A question at the front desk",
        context="\n".join(quotes[:MOST_QUOTED]),
        options=_options(referral, suggested),
        deadline=referral.opened_at + OPEN_FOR,
        otherwise="It stays on the front desk's page, unanswered.",
        link=referral.get_absolute_url(),
        person=asked[0].chat.person if people == 1 and asked[0].chat else None,
        now=now,
    )


def _options(referral: Referral, suggested: Sequence[SavedAnswer]) -> list[Option]:
    """Settled when it first rings, since someone may be reading them."""
    if rung := decisions.open_decisions().filter(key=referral.key).first():
        return [Option(**option) for option in rung.options]
    which = {"id": referral.pk}
    options = [
        Option("Write a reply", "It goes to all who asked, and can be saved for next time.", opens=True)
    ]
    for answer in suggested[:1]:
        does = f"Sends “{Truncator(answer.text).chars(160)}”, and learns the wording."
        options.append(Option(f"Same as “{answer}”", does, "desk.send_saved", which | {"answer": answer.pk}))
    return [*options, Option("It needs no answer", "Nothing is sent.", "desk.dismiss", which)]


def suggestions(question: Question, now: datetime, *, least: float) -> list[SavedAnswer]:
    """The nearest saved answers, but for any that they have had already."""
    nearest = reading.nearest_answers(reading.match(question.words, now), least=least)
    return [answer for answer in nearest if answer.pk != question.answer_id]


def withdraw(questions: QuerySet[Question], *, why: str, now: datetime) -> None:
    """These need no person after all. A referral that nobody else shares is closed."""
    referrals = list(waiting().filter(questions__in=questions).distinct())
    questions.filter(referral__closed_at=None).update(referral=None)
    for referral in referrals:
        if referral.questions.exists():
            ring(referral, now)
        else:
            _stop_ringing(referral, why, now)
            referral.delete()


def hush(questions: QuerySet[Question], *, why: str, now: datetime) -> None:
    """These stay on the desk's page, but ring only if someone else has asked the same."""
    others = Question.objects.exclude(pk__in=questions)
    for referral in waiting().filter(questions__in=questions).exclude(questions__in=others).distinct():
        _stop_ringing(referral, why, now)


@action(Right.DESK)
def reply(
    *,
    referral: Referral,
    text: str,
    to: Collection[int] | None = None,
    keep: saved.Draft | None = None,
    by: Actor,
    now: datetime,
) -> None:
    """Send a coordinator's words, and perhaps `keep` them. Questions left out of `to` go on waiting."""
    if not 0 < len(text.strip()) <= LONGEST_ANSWER:
        raise Refused(f"Write the reply, in up to {LONGEST_ANSWER:,} characters.", field="text")
    asked = _to_answer(referral, to, now)
    _send(referral, asked, text, saved.save(draft=keep, by=by, now=now) if keep else None, by=by, now=now)


@action(Right.DESK)
def send_saved(
    *, referral: Referral, answer: SavedAnswer, to: Collection[int] | None = None, by: Actor, now: datetime
) -> None:
    if not replies.current_answer(answer.pk, now):
        raise Refused("That saved answer has ended. Write a reply instead.")
    _send(referral, _to_answer(referral, to, now), answer.text, answer, by=by, now=now)


@action(Right.DESK)
def dismiss(*, referral: Referral, by: Actor, now: datetime) -> None:
    if not referral.closed_at:
        trail.record("Left {referral} without a reply.", referral=referral, by=by, at=now)
        _close(referral, now)


def _to_answer(referral: Referral, to: Collection[int] | None, now: datetime) -> list[Question]:
    if referral.closed_at:
        raise Refused("That question was dealt with already, so nothing was sent.")
    left_out = referral.questions.exclude(pk__in=to) if to is not None else referral.questions.none()
    if left_out.count() == referral.questions.count():
        raise Refused("Tick at least one question.", field="to")
    if left_out.exists():
        rest = Referral.objects.create(opened_at=referral.opened_at)
        left_out.update(referral=rest)
        ring(rest, now)
    return list(referral.questions.select_related("chat__person"))


def _send(
    referral: Referral,
    asked: Sequence[Question],
    text: str,
    answer: SavedAnswer | None,
    *,
    by: Actor,
    now: datetime,
) -> None:
    chats = {each.chat for each in asked if each.chat}
    for chat in chats:
        with translation.override(chat.language):
            letters.from_a_person(
                chat, answer.said if answer else text, answer.heading if answer else "", now
            )
    if answer:
        saved.learn(answer, [each.words for each in asked if each.outcome == Question.Outcome.PASSED])
    referral.reply, referral.saved = text, answer
    sentence = "Replied to {referral}, which {people} had asked."
    trail.record(sentence, referral=referral, people=words.people(len(chats)), words=text, by=by, at=now)
    _close(referral, now)


def _close(referral: Referral, now: datetime) -> None:
    referral.closed_at = now
    referral.save()
    _stop_ringing(referral, "It was dealt with.", now)


def _stop_ringing(referral: Referral, why: str, now: datetime) -> None:
    """The Decision is kept for good, so its copy of their words goes."""
    decisions.clear(referral.key, now=now, why=why)
    Decision.objects.filter(key=referral.key).update(context="")


def erasing(person: Person, now: datetime) -> None:
    withdraw(person.desk_questions.all(), why="The person was erased.", now=now)


def _referral(id: int) -> Referral:
    if referral := Referral.objects.filter(pk=id).first():
        return referral
    raise Refused("That question is no longer waiting.")


def _choose_saved(*, id: int, answer: int, by: Actor, now: datetime) -> None:
    if not (found := SavedAnswer.objects.filter(pk=answer).first()):
        raise Refused("That saved answer was removed. Write a reply instead.")
    send_saved(referral=_referral(id), answer=found, by=by, now=now)


def _choose_nothing(*, id: int, by: Actor, now: datetime) -> None:
    dismiss(referral=_referral(id), by=by, now=now)


CHOICES: dict[str, Callable[..., object]] = {
    "desk.send_saved": _choose_saved,
    "desk.dismiss": _choose_nothing,
}
