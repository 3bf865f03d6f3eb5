"""A coordinator's reply of "2": carried out once, and only for someone who was sent that number."""

from datetime import timedelta
from typing import Literal

from django.db import transaction

from handbell.channels import conversation
from handbell.core import decisions, sight
from handbell.core.access import Actor
from handbell.core.errors import Refused
from handbell.core.models import Account, Decision, Message
from handbell.language.answers import is_plain, is_pleasantry
from handbell.office.incoming import letters, telling
from handbell.office.incoming.context import Incoming, Route

CONFIRM_WITHIN = timedelta(hours=2)

Intent = Literal["doubtful", "meant", "confirmed"]


def take(incoming: Incoming) -> bool:
    earlier = incoming.earlier
    if not incoming.proven or (earlier and earlier.route == Route.ASKED_BACK):
        return False
    if incoming.reading.choice is not None:
        return _take_number(incoming, incoming.reading.choice, "doubtful" if _in_doubt(incoming) else "meant")
    if earlier and earlier.pending_choice and is_plain(incoming.arrival.words):
        if incoming.reading.answer == "yes":
            fresh = incoming.now - earlier.message.created_at < CONFIRM_WITHIN
            return _take_number(incoming, earlier.pending_choice, "confirmed" if fresh else "doubtful")
        incoming.took(Route.DECISION, "{sender} thought better of a choice, and nothing was changed.")
        _say(incoming, "Nothing was changed", "It still needs your call.")
        return True
    return _explain(incoming)


def _in_doubt(incoming: Incoming) -> bool:
    """Whether a texted number may be from someone else, or may answer another question."""
    if not incoming.texted:
        return False
    last = incoming.before.first()
    after_a_note = incoming.prompt is not None and incoming.prompt.kind == conversation.NOTE.name
    return incoming.shared_phone or after_a_note or (last is not None and last.route == Route.ASKED_BACK)


def _explain(incoming: Incoming) -> bool:
    """A coordinator who answers in words would otherwise be rung about their own message."""
    prompt = incoming.prompt
    if not prompt or prompt.kind != telling.KIND or incoming.candidates or incoming.shared_phone:
        return False
    incoming.took(Route.DECISION, "{sender} replied about a decision, but chose no option.")
    if not is_pleasantry(incoming.arrival.words):
        _say(incoming, "Nothing was changed", "To choose, reply with one option's number alone.")
    return True


def _take_number(incoming: Incoming, number: int, intent: Intent) -> bool:
    tellings = _tellings(incoming)
    if not tellings:
        return False
    for told in tellings:
        decision = next((each for each in told.decisions.all() if number in each.numbers), None)
        account = Account.objects.filter(person=told.person_id or 0, is_active=True).first()
        if decision and account:
            _choose(incoming, decision, number, Actor.signed_in(account), intent)
            return True
    if not incoming.texted or incoming.prompt in tellings:
        incoming.took(Route.DECISION, "{sender} replied with a number that no decision of theirs has.")
        _say(incoming, "Nothing was changed", f"None of the options that you were sent is number {number}.")
        return True
    return False


def _tellings(incoming: Incoming) -> list[Message]:
    """The lists of Decisions that this reply can be answering, newest first."""
    sent = incoming.written_to.filter(kind=telling.KIND, person__account__is_active=True)
    sent = sent.prefetch_related("decisions").order_by("-pk")
    if incoming.texted:
        return list(sent)
    earlier = incoming.earlier
    threaded = earlier.route == Route.DECISION if earlier else incoming.prompt in sent
    # The mail that was replied to comes first, since an old one's numbers may have been given out again.
    return sorted(sent, key=lambda told: told != incoming.prompt) if threaded else []


def _choose(incoming: Incoming, decision: Decision, number: int, by: Actor, intent: Intent) -> None:
    place = decision.numbers.index(number) + 1
    incoming.took(Route.DECISION, "{sender} replied about: {decision}", decision=decision)
    if not sight.may_decide(by, decision):
        _say(incoming, "Nothing was changed", "That is no longer yours to decide.")
        return
    if decision.state != Decision.State.OPEN:
        _say(incoming, "Nothing was changed", f"{decision} {_outcome(decision)}")
        return
    try:
        with transaction.atomic():
            option = decisions.option_of(decision, place)
            if option.read_first and incoming.texted:
                raise Refused(
                    "A text can't show all that you would approve. Read it on Today, and choose there."
                )
            if intent == "doubtful" or (option.drastic and intent != "confirmed"):
                incoming.arrival.pending_choice = number
                final = " This can't be undone." if option.drastic else ""
                warning = f"{option.does}{final} Reply YES to go ahead, or NO to leave it."
                _say(incoming, f"{option.label}?", str(decision), warning)
                return
            decisions.choose(decision=decision, number=place, by=by, now=incoming.now)
    except Refused as refusal:
        _say(incoming, "Nothing was changed", str(decision), refusal.reason)
    else:
        _say(incoming, f"You chose “{option.label}”", str(decision), option.does)


def _outcome(decision: Decision) -> str:
    if decision.chosen:
        return f"“{decisions.option_of(decision, decision.chosen).label}” was chosen already."
    if decision.state == Decision.State.CLEARED and decisions.open_decisions().filter(key=decision.key):
        return "There has been news since, so it is waiting on Today with new numbers."
    return "That no longer needs a decision."


def _say(incoming: Incoming, subject: str, *paragraphs: str) -> None:
    heading = subject if subject.endswith("?") else f"{subject}."
    incoming.respond("acknowledgement", letters.short(subject, heading, *paragraphs))
