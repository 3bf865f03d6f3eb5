"""Ask Handbell by email or text: a coordinator's request, and their yes, no or undo to its answer."""

from datetime import timedelta

from django.db import transaction

from handbell.agents import engine, errands
from handbell.agents.models import Errand, Reply
from handbell.core.access import Actor, Right
from handbell.core.errors import Refused
from handbell.core.letters import Letter
from handbell.core.models import Account, Arrival, Channel
from handbell.core.specialists import Outcome
from handbell.language.answers import is_plain, is_pleasantry
from handbell.office.incoming.context import Incoming, Route

WAS_IT_YOU = "was it you"
SUBJECT = "You asked Handbell"
# A text has no thread, so only a short and prompt one is taken to answer a question back.
LONGEST_ANSWER, ANSWER_WITHIN = 8, timedelta(minutes=30)


def take(incoming: Incoming) -> bool:
    sender = {
        "person": incoming.message.person_id or 0,
        "person__contacts__address": incoming.message.address,
    }
    account = Account.objects.filter(**sender, is_active=True).first()
    if account is None or incoming.reading.concern == "danger" or incoming.arrival.problem:
        return False
    if not (engine.current().provider and Actor.signed_in(account).may(Right.ASK)):
        return False
    try:
        with transaction.atomic():
            return _take_from(incoming, Actor.signed_in(account))
    except Refused as refusal:
        incoming.took(Route.AREA, "{sender} wrote to Handbell, and it was refused.")
        _say(incoming, refusal.reason)
        return True


def _take_from(incoming: Incoming, by: Actor) -> bool:
    prompt, text = incoming.prompt, _request_in(incoming.arrival)
    proven = incoming.proven and not incoming.shared_phone
    errand = prompt.errands.first() if prompt and proven else None
    if errand and _take_tap(incoming, errand, by):
        return True
    if proven and prompt and prompt.kind == WAS_IT_YOU and incoming.earlier and _is_outright_yes(incoming):
        _ask_as_vouched_for(incoming, incoming.earlier, by)
    elif errand and _answers_its_question(incoming, errand):
        _ask(incoming, text, errand, by)
    elif incoming.shared_phone or not text or not _is_request(incoming):
        return False
    elif proven:
        _ask(incoming, text, None, by)
    else:
        incoming.took(
            Route.AREA, "A request came under the address of {sender}, who was asked to confirm it."
        )
        check = f"This came under your address: “{text[: errands.LONGEST_REQUEST]}”"
        incoming.respond(
            WAS_IT_YOU, Letter(SUBJECT, paragraphs=[check, "If you wrote it, reply YES."]), private=True
        )
    return True


def _request_in(arrival: Arrival) -> str:
    """Only a new mail's subject is the sender's own. A reply's is Handbell's, and may quote an outsider."""
    new_mail = arrival.message.channel == Channel.EMAIL and arrival.answers_id is None
    return arrival.words or (arrival.message.subject if new_mail else "")


def _is_outright_yes(incoming: Incoming) -> bool:
    return _plainly(incoming) == "yes" and not is_pleasantry(incoming.arrival.words)


def _ask_as_vouched_for(incoming: Incoming, request: Arrival, by: Actor) -> None:
    late = incoming.now - request.message.created_at > errands.BUTTONS_LAST
    if late or Errand.objects.filter(message__arrival__answers=incoming.prompt).exists():
        raise Refused("That request is old or was taken up already, so nothing more was done. Ask again.")
    _ask(incoming, _request_in(request), None, by)


def _plainly(incoming: Incoming) -> str:
    return incoming.reading.answer if is_plain(incoming.arrival.words) else ""


def _is_request(incoming: Incoming) -> bool:
    """A coordinator also answers Decisions, and may be asked to take a seat like anyone else."""
    reading, text = incoming.reading, incoming.arrival.words
    if (
        reading.command
        or reading.choice is not None
        or (text and (_plainly(incoming) or is_pleasantry(text)))
    ):
        return False
    answers_a_text = reading.answer != "unclear" and len(text.split()) <= LONGEST_ANSWER
    return not (incoming.prompted and (answers_a_text or not incoming.texted))


def _answers_its_question(incoming: Incoming, errand: Errand) -> bool:
    asked = errand.replies.filter(kind=Outcome.Kind.QUESTION, state=Reply.State.OPEN).exists()
    prompt = not incoming.texted or incoming.now - errand.created_at < ANSWER_WITHIN
    return asked and prompt and 0 < len(incoming.arrival.words.split()) <= LONGEST_ANSWER


def _ask(incoming: Incoming, text: str, following: Errand | None, by: Actor) -> None:
    errands.ask(text=text, following=following, message=incoming.message, by=by, now=incoming.now)
    incoming.took(Route.AREA, "{sender} asked Handbell by {channel}.", channel=incoming.message.by)


def _take_tap(incoming: Incoming, errand: Errand, by: Actor) -> bool:
    undo, answer = incoming.reading.command == "undo", _plainly(incoming)
    replies = list(errand.replies.filter(kind=Outcome.Kind.CHANGE if undo else Outcome.Kind.PROPOSAL))
    # "OK, thanks" may only mean that they have seen it.
    if not replies or not (undo or answer in ("yes", "no")) or is_pleasantry(incoming.arrival.words):
        return False
    for reply in replies:
        errands.settle(reply=reply, press=undo or answer == "yes", by=by, now=incoming.now)
    incoming.took(Route.DECISION, "{sender} replied to what an agent had offered.")
    _say(incoming, "Undone." if undo else "Done." if answer == "yes" else "Nothing was changed.")
    return True


def _say(incoming: Incoming, text: str) -> None:
    incoming.respond("acknowledgement", Letter(SUBJECT, paragraphs=[text]), private=True)
