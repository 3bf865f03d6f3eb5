"""The desk's words as messages, in the active language. A From line can be forged, so none quotes the asker."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.translation import gettext as _

from handbell.areas.desk.models import Chat, Question
from handbell.areas.desk.models.questions import WEB
from handbell.core import outbox, words
from handbell.core.letters import Letter
from handbell.core.models import Channel, ContactPoint, Message, organization

ANSWER = outbox.Kind("desk answer", any_hour=True)
FROM_A_PERSON = outbox.Kind("desk reply", resend_after_crash=False)
PROOF = outbox.Kind("desk link", any_hour=True, secret=True)
LINK_LASTS = timedelta(days=3)


def from_the_desk(chat: Chat, asked: Sequence[Question], now: datetime) -> Message | None:
    paragraphs = [_paragraph(question) for question in asked if question.reply]
    if not paragraphs or chat.channel == WEB:
        return None
    linked = next((question for question in asked if question.link.startswith("/")), Question())
    doubtful = any(question.outcome == Question.Outcome.ANSWERED for question in asked)
    letter = Letter(
        _subject(),
        paragraphs=paragraphs,
        brief="\n".join(paragraphs),
        button=linked.link_label,
        path=linked.link,
        footnote=_("This is an automatic answer. For a person, reply PERSON.") if doubtful else "",
    )
    return _send(ANSWER, letter, chat, now)


def _paragraph(question: Question) -> str:
    lines = [question.heading, question.reply, "" if question.link.startswith("/") else question.link]
    if question.outcome == Question.Outcome.OFFERED:
        lines += [f"{number}. {offer['label']}" for number, offer in enumerate(question.offers, start=1)]
        lines.append(_("Reply with the number, or with PERSON to ask a person."))
    return "\n".join(filter(None, lines))


def from_a_person(chat: Chat, text: str, heading: str, now: datetime) -> None:
    first = chat.questions.exclude(referral=None).order_by("-pk").first()
    opening = heading or _("About your question of %(day)s:") % {
        "day": words.day(first.asked_at if first else now)
    }
    letter = Letter(_subject(), paragraphs=[opening, text], brief=f"{opening}\n{text}")
    _send(FROM_A_PERSON, letter, chat, now)


def proof(chat: Chat, now: datetime) -> None:
    letter = Letter(
        _("Confirm your email"),
        paragraphs=[_("Someone asked us a question, and wants the reply sent to this address.")],
        button=_("Yes, email me the reply"),
        path=reverse("chat-proof", args=[chat.proof]),
        needs_link=True,
        footnote=_("If it wasn't you, do nothing, and you'll hear no more."),
    )
    email, stale_at = chat.unproven_address, now + LINK_LASTS
    outbox.send_to_address(PROOF, letter, email=email, language=chat.language, now=now, stale_at=stale_at)


def _subject() -> str:
    return _("Your question to %(organization)s") % {"organization": organization()}


def _send(kind: outbox.Kind, letter: Letter, chat: Chat, now: datetime) -> Message | None:
    channel = Channel.EMAIL if chat.channel == WEB else chat.channel
    points = ContactPoint.objects.filter(channel=channel, address=chat.address)
    if not chat.address or points.filter(consent=ContactPoint.Consent.WITHDRAWN).exists():
        return None
    topic = f"chat:{chat.pk}"
    if chat.person and chat.person.guardian_id:  # Their guardian gets a copy, as of every message.
        return outbox.send(kind, letter, to=chat.person, via=(channel, chat.address), topic=topic, now=now)
    message = outbox.unsaved(kind, letter, channel=channel, address=chat.address, now=now)
    message.person, message.language, message.topic = chat.person, chat.language, topic
    return outbox.post(message)
