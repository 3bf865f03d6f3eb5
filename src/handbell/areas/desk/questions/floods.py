"""How much one sender may ask. The limits are far above what a person does, or a room that shares a network."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from handbell.areas.desk.models import Chat, Question
from handbell.areas.desk.models.questions import WEB
from handbell.core.access import Actor, Right

BURST, DAY = timedelta(minutes=10), timedelta(days=1)
MOST = {BURST: 12, DAY: 30}
MOST_ON_THE_WEB = {BURST: 40, DAY: 300}
MOST_PASSED_ON_A_DAY = 8
TOPIC = "flood"  # Marks the one refusal that is stored and sent.


def sender_of(address: str) -> str:
    return salted_hmac("desk-sender", address, algorithm="sha256").hexdigest()[:40]


def lately_from(chat: Chat, span: timedelta, now: datetime) -> QuerySet[Question]:
    return Question.objects.filter(chat__sender=chat.sender, asked_at__gt=now - span)


def is_flooding(chat: Chat, *, by: Actor, now: datetime) -> bool:
    if by.may(Right.DESK):
        return False
    limits = MOST_ON_THE_WEB if chat.channel == WEB else MOST
    return any(lately_from(chat, span, now).count() >= most for span, most in limits.items())


def may_pass_on(chat: Chat, now: datetime) -> bool:
    """Joining others who asked the same costs the coordinator nothing, so only new referrals count."""
    theirs = lately_from(chat, DAY, now).filter(referral__isnull=False, referral__closed_at=None)
    return theirs.values("referral").distinct().count() < MOST_PASSED_ON_A_DAY


def was_told(chat: Chat, now: datetime) -> bool:
    return lately_from(chat, BURST, now).filter(topic=TOPIC).exists()
