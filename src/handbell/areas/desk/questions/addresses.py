"""A web visitor who wants the reply by email. Nothing but one fixed link goes to an address until it is proven."""

from datetime import datetime, timedelta

from django.utils import translation

from handbell.areas.desk.models import Chat
from handbell.areas.desk.questions import letters, replies
from handbell.areas.desk.questions.rsvp_chat import LINKS_A_SENDER
from handbell.areas.desk.rules.events import mailbox
from handbell.core.access import Actor, Right, action
from handbell.core.errors import Refused
from handbell.core.limits import Limit
from handbell.core.models.people import new_token

LINKS_A_MAILBOX = Limit("desk-mailbox", most=2, per=timedelta(days=1))
LINKS_IN_ALL = Limit("desk-all-links", most=60, per=timedelta(hours=1))


def is_waiting(chat: Chat) -> bool:
    return chat.questions.filter(referral__isnull=False, referral__closed_at=None).exists()


@action(Right.PUBLIC)
def give(*, chat: Chat, email: str, by: Actor, now: datetime) -> None:
    with translation.override(chat.language):
        if not (is_waiting(chat) and LINKS_A_SENDER.allows(chat.sender) and LINKS_IN_ALL.allows("")):
            raise Refused(replies.too_many().reply)
        if chat.unproven_address != email.lower():
            chat.unproven_address, chat.proof = email.lower(), new_token()
            chat.save()
        if LINKS_A_MAILBOX.allows(mailbox(chat.unproven_address)):
            letters.proof(chat, now)


@action(Right.PUBLIC)
def prove(*, chat: Chat, by: Actor, now: datetime) -> None:
    """Any reply that came in the meantime is on the page to which they go next."""
    chat.address, chat.unproven_address = chat.unproven_address or chat.address, ""
    chat.save()
