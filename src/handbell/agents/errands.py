"""Asking for a model's work, and acting on what it offers."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from handbell.agents import crew, engine, toolbox
from handbell.agents.models import Errand, Reply
from handbell.core import due, trail, wakeup
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Forbidden, Refused
from handbell.core.models import Message
from handbell.core.specialists import Button, Outcome
from handbell.language import sensitive

FORGET_JOB = "agents.forget"
KEPT_FOR = timedelta(days=30)
BUTTONS_LAST = timedelta(hours=12)
LONGEST_REQUEST = 1000
MOST_WAITING, MOST_CONSULTATIONS = 5, 50


@action(Right.PUBLIC)
def ask(
    *, text: str, following: Errand | None = None, message: Message | None = None, by: Actor, now: datetime
) -> Errand:
    """Queue a request. One that answers a question back is read together with the request before it."""
    if by.person_id is None or not by.may(Right.ASK):
        raise Forbidden("Only staff may ask Handbell.")
    text = " ".join(f"{following.words} {text}".split() if following else text.split())
    under_way = Errand.objects.filter(asker=by.person_id, specialist="").exclude(state=Errand.State.DONE)
    if same := under_way.filter(words=text, message__isnull=message is None).first():
        return same
    if reason := engine.why_not(engine.current()) or _why_not(text, by):
        raise Refused(reason, field="text")
    if following:
        questions = following.replies.filter(kind=Outcome.Kind.QUESTION, state=Reply.State.OPEN)
        if not questions.update(state=Reply.State.PRESSED):
            raise Refused("That question was answered already.", field="text")
    return _queue(Errand(asker_id=by.person_id, words=text, message=message), now)


def _why_not(text: str, by: Actor) -> str:
    if not 0 < len(text) <= LONGEST_REQUEST:
        return f"Say what you need, in {LONGEST_REQUEST:,} letters at most."
    if kind := sensitive.find(text):
        return f"That seems to hold {kind}, which must not go to a model. Take it out, and ask again."
    if Errand.objects.filter(asker=by.person_id, state=Errand.State.WAITING).count() >= MOST_WAITING:
        return (
            f"{MOST_WAITING} requests of yours are waiting for the model. Ask again once they are answered."
        )
    return ""


def consult(
    name: str, words: str, facts: Mapping[str, object], *, from_outsider: bool, now: datetime
) -> bool:
    """Code's own request. With no model to spare, nothing happens."""
    waiting = Errand.objects.filter(asker=None, state=Errand.State.WAITING)
    if engine.why_not(engine.current()) or waiting.count() >= MOST_CONSULTATIONS:
        return False
    _queue(Errand(specialist=name, words=words, facts=facts, from_outsider=from_outsider), now)
    return True


@action(Right.SETTINGS)
def test_connection(*, by: Actor, now: datetime) -> Errand:
    if reason := engine.why_not(engine.current()):
        raise Refused(reason)
    return _queue(Errand(asker_id=by.person_id, specialist=crew.TESTER.name, words="This is a test."), now)


def _queue(errand: Errand, now: datetime) -> Errand:
    errand.created_at = now
    errand.save()
    due.schedule(FORGET_JOB, errand, now + (KEPT_FOR if errand.asker_id else timedelta(hours=2)))
    wakeup.on_commit(wakeup.errands)
    return errand


def forget(errand: Errand, now: datetime) -> None:
    errand.delete()


def is_pressable(reply: Reply, now: datetime) -> bool:
    return (
        bool(reply.button)
        and reply.state == Reply.State.OPEN
        and now < reply.errand.created_at + BUTTONS_LAST
    )


@action(Right.PUBLIC)
def settle(*, reply: Reply, press: bool, by: Actor, now: datetime) -> None:
    """Press a reply's button as the person who asked, or wave it away. Twice does nothing more."""
    if by.person_id is None or by.person_id != reply.errand.asker_id:
        raise Forbidden("Only whoever asked may answer this.")
    state = Reply.State.PRESSED if press else Reply.State.DROPPED
    if reply.state == state:
        return
    if reply.state == Reply.State.PRESSED:
        raise Refused("That was done already, and it stands.")
    if not is_pressable(reply, now):
        raise Refused("That is no longer on offer, so nothing was changed. Ask again.")
    if press:
        button = Button(**reply.button or {})
        trail.record("Pressed “{label}” under an agent's answer.", label=button.label, by=by, at=now)
        made = toolbox.press(button, by=by, now=now)
        reply.link = getattr(made, "get_absolute_url", str)() or reply.link
    reply.state = state
    reply.save()
