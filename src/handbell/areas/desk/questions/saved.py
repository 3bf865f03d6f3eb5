"""Changing saved answers, and teaching them new wordings."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import date, datetime

from handbell.areas.desk.models import Question, SavedAnswer, Wording
from handbell.areas.desk.models.questions import LONGEST_ANSWER, LONGEST_WORDING
from handbell.core import clock, trail
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Refused
from handbell.language.questions.wording import gist, leans_back

MOST_ANSWERS, MOST_WORDINGS = 2000, 100


@dataclass(frozen=True)
class Draft:
    question: str
    text: str
    spanish_question: str = ""
    spanish_text: str = ""
    ends_on: date | None = None


@action(Right.DESK)
def save(*, answer: SavedAnswer | None = None, draft: Draft, by: Actor, now: datetime) -> SavedAnswer:
    answer = answer or SavedAnswer()
    _check(draft, answer, clock.day_of(now))
    sentence = "Changed the saved answer to “{answer}”" if answer.pk else "Saved an answer to “{answer}”"
    vars(answer).update(asdict(draft))
    answer.save()
    _forget_elsewhere([draft.question], answer)
    trail.record(sentence, answer=answer, words=draft.text, by=by, at=now)
    return answer


def _check(draft: Draft, answer: SavedAnswer, today: date) -> None:
    others = SavedAnswer.objects.exclude(pk=answer.pk or 0)
    if not 0 < len(draft.question.strip()) <= LONGEST_WORDING:
        raise Refused(f"Write the question, in up to {LONGEST_WORDING} characters.", field="question")
    if not 0 < len(draft.text.strip()) <= LONGEST_ANSWER:
        raise Refused(f"Write the answer, in up to {LONGEST_ANSWER:,} characters.", field="text")
    if draft.ends_on and draft.ends_on < today and draft.ends_on != answer.ends_on:
        raise Refused("That day has passed. Pick today or a later one.", field="ends_on")
    if gist(draft.question) in map(gist, others.current_on(today).values_list("question", flat=True)):
        raise Refused("That question has a saved answer already. Change that one instead.", field="question")
    if others.count() >= MOST_ANSWERS:
        raise Refused(f"There can be {MOST_ANSWERS:,} saved answers. Remove some first.")


@action(Right.DESK)
def remove(*, answer: SavedAnswer, by: Actor, now: datetime) -> None:
    trail.record("Removed the saved answer to “{it}”", it=answer.question, words=answer.text, by=by, at=now)
    answer.delete()


@action(Right.DESK)
def reword(*, answer: SavedAnswer, wordings: Iterable[str], by: Actor, now: datetime) -> None:
    """Make these its other wordings."""
    wordings = [each.strip() for each in wordings if each.strip()]
    if len(wordings) > MOST_WORDINGS or any(len(each) > LONGEST_WORDING for each in wordings):
        reason = f"Give up to {MOST_WORDINGS} wordings, each of up to {LONGEST_WORDING} characters."
        raise Refused(reason, field="wordings")
    answer.wordings.all().delete()
    _add(answer, wordings)


def learn(answer: SavedAnswer, asked: Iterable[str]) -> None:
    """From what was really asked, leaving out what is too long or too vague to be asked again."""
    _add(answer, [each for each in asked if len(each) <= LONGEST_WORDING and not leans_back(each)])


def _add(answer: SavedAnswer, wordings: Iterable[str]) -> None:
    known = {"", gist(answer.question), *map(gist, answer.wordings.values_list("text", flat=True))}
    new = {gist(each): " ".join(each.split()) for each in wordings if gist(each) not in known}
    Wording.objects.bulk_create(Wording(answer=answer, text=text) for text in new.values())
    _forget_elsewhere(new.values(), answer)
    oldest = answer.wordings.order_by("-pk").values_list("pk", flat=True)[MOST_WORDINGS:]
    Wording.objects.filter(pk__in=list(oldest)).delete()


def _forget_elsewhere(wordings: Iterable[str], answer: SavedAnswer) -> None:
    """A wording belongs to one answer, so the latest correction wins."""
    if meant := set(map(gist, wordings)):
        elsewhere = Wording.objects.exclude(answer=answer).values_list("pk", "text")
        Wording.objects.filter(pk__in=[pk for pk, text in elsewhere if gist(text) in meant]).delete()


@action(Right.DESK)
def confirm(*, question: Question, right: bool, by: Actor, now: datetime) -> None:
    """Say whether the answer that a visitor or a model picked does answer what was asked."""
    if question.to_confirm and question.answer and right:
        learn(question.answer, [question.words])
        trail.record("Confirmed another way of asking “{answer}”", answer=question.answer, by=by, at=now)
    Question.objects.filter(words=question.words, answer=question.answer).update(to_confirm=False)
