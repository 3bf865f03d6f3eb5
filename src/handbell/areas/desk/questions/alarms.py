"""Someone at the desk who may be in danger or distress."""

from datetime import datetime, timedelta

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from handbell.areas.desk.models import Chat, Question, Referral
from handbell.areas.desk.questions.replies import Outcome, Reply
from handbell.core import decisions, emergency
from handbell.core.decisions import Option

OPEN_FOR = timedelta(days=14)
# Anyone can type alarming words. Past this many an hour, they still ring, but wake nobody.
MOST_WAKINGS = 5


def reply() -> Reply:
    closing = _("This is an automatic reply. We are alerting a coordinator, but don't wait for us.")
    return Reply(Outcome.ALARM, f"{emergency.advice()}\n{closing}")


def ring(question: Question, chat: Chat, now: datetime) -> None:
    """While one sender's alarm is open, more from them joins it."""
    alarms = Question.objects.filter(outcome=Outcome.ALARM, referral__isnull=False)
    theirs = (
        Referral.objects.filter(questions__in=alarms.filter(chat__sender=chat.sender)).order_by("pk").last()
    )
    ringing = theirs and decisions.open_decisions().filter(key=theirs.key).exists()
    referral = theirs if theirs and ringing else Referral.objects.create(opened_at=now)
    question.referral = referral
    question.save(update_fields=["referral"])
    said = referral.questions.order_by("-pk").values_list("words", flat=True)[:3]
    reach = (
        f"Reach them at {chat.address}."
        if chat.address
        else "They wrote on the web, and can see your reply there."
    )
    lately = alarms.filter(asked_at__gt=now - timedelta(hours=1)).values("referral").distinct()
    decisions.ring(
        referral.key,
        title="Someone at the front desk may be in danger or distress",
        context="\n".join([*(f"“{Truncator(each).chars(500)}”" for each in reversed(said)), reach]),
        options=[
            Option("Write to them", "Opens their message.", opens=True),
            Option("It needs nothing more", "Nothing is sent.", "desk.dismiss", {"id": referral.pk}),
        ],
        deadline=referral.opened_at + OPEN_FOR,
        otherwise="It stays on the front desk's page.",
        link=referral.get_absolute_url(),
        person=chat.person,
        urgent=True,
        emergency=lately.count() <= MOST_WAKINGS,
        now=now,
    )
