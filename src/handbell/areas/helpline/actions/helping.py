"""What a helper can do: take a request, write, finish, or give it back."""

from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from handbell.areas.helpline import dispatch, queries, rules
from handbell.areas.helpline.models import OFFER, Request
from handbell.areas.helpline.rules import Stage
from handbell.areas.helpline.telling import helpers, requesters
from handbell.core import asks
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Refused
from handbell.core.models import Ask, Person
from handbell.core.registry import Question
from handbell.language.concerns import names_danger
from handbell.language.help_requests.screen import DANGER, Level


def describe(ask: Ask, now: datetime) -> Question:
    request = Request.objects.get(pk=ask.subject_id)
    if ask.state == Ask.State.YES and request.is_with(ask.person_id, now):
        onward = (_("Open the conversation"), reverse("helping", args=[ask.token]))
        return Question(_("It's yours. Please write to them now."), agreed=True, onward=onward)
    if not _may_take(ask, request, now):
        return Question(_("You are no longer needed"), standing=_not_needed())
    return Question(
        _("Someone may be in danger") if request.is_emergency else _("Can you help someone now?"),
        facts=[(_("Request"), helpers.gist(request))],
        standing=_("Thanks for letting us know") if ask.state == Ask.State.NO else "",
        yes=_("Yes, I can help now"),
        no="" if ask.state == Ask.State.NO else _("Not now"),
    )


def _not_needed() -> str:
    return _("Thank you. You are no longer needed for that request for help.")


def _may_take(ask: Ask, request: Request, now: datetime) -> bool:
    if ask.state in (Ask.State.YES, Ask.State.WITHDRAWN) or request.stage in (
        *rules.WITH_A_HELPER,
        Stage.CLOSED,
    ):
        return False
    if ask.kind == OFFER:
        return request.level == Level.ORDINARY and queries.vetted(now).filter(person=ask.person).exists()
    return ask.person.status != Person.Status.REMOVED and queries.is_trusted(ask.person)


def answer(ask: Ask, *, yes: bool, by: Actor, now: datetime) -> None:
    request, this = Request.objects.get(pk=ask.subject_id), Ask.objects.filter(pk=ask.pk)
    if ask.state == Ask.State.YES and request.is_with(ask.person_id, now):
        if not yes:
            give_back(request=request, by=Actor.of(ask.person), now=now)
    elif not yes:
        if asks.note_answer(this.exclude(state=Ask.State.WITHDRAWN), yes=False, now=now):
            dispatch.turned_down(request, ask, now)
    elif _may_take(ask, request, now):
        asks.note_answer(this, yes=True, now=now)
        dispatch.give_to(ask.person, request, by=by, now=now)
        helpers.brief(request, ask.person, now)
    else:
        raise Refused(_not_needed())


def unanswered(ask: Ask, now: datetime) -> None:
    if ask.state == Ask.State.UNDELIVERED:
        dispatch.turned_down(Request.objects.get(pk=ask.subject_id), ask, now)


def _helper(request: Request, by: Actor, now: datetime) -> Person:
    if request.helper is None or not request.is_with(by.person_id, now):
        raise Refused(_not_needed())
    return request.helper


@action(Right.PUBLIC)
def write(*, request: Request, words: str, by: Actor, now: datetime) -> None:
    helper = _helper(request, by, now)
    if not words:
        raise Refused(_("Only words can be passed on."), field="words")
    if len(words) > rules.LONGEST_WORDS or request.remarks.count() >= 2 * rules.MOST_REMARKS:
        raise Refused(_("That is too long to pass on."), field="words")
    request.first_help_at = request.first_help_at or now
    request.save()
    requesters.relay(request, now, helper=helper, said=words)
    if request.stage in rules.WITH_A_HELPER:
        dispatch.enter(request, Stage.TALKING, now)
    if request.is_open and names_danger(words):
        dispatch.raise_level(request, DANGER, now)


@action(Right.PUBLIC)
def finish(*, request: Request, by: Actor, now: datetime) -> None:
    helper = _helper(request, by, now)
    if not request.is_open:
        return
    if request.is_emergency and not queries.is_trusted(helper):
        raise Refused(_("A coordinator will close this one. Please stay with them until then."))
    if request.stage == Stage.TAKEN:
        raise Refused(_("Please write to them first, or pass it to the coordinator."))
    dispatch.close(request, Request.Outcome.HELPED, by=by, now=now)
    requesters.closed(request, now)


@action(Right.PUBLIC)
def give_back(*, request: Request, by: Actor, now: datetime) -> None:
    _helper(request, by, now)
    if request.is_open:
        dispatch.lose_helper(request, now)
