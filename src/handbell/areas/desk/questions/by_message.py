"""Questions that come by email, text or WhatsApp. The answer goes back the same way."""

from datetime import datetime, timedelta

from django.utils import translation

from handbell.areas.desk.events import queries
from handbell.areas.desk.models import Chat, Opening, Question, SavedAnswer
from handbell.areas.desk.questions import asking, floods, letters, reading
from handbell.areas.desk.questions.reading import Reading
from handbell.areas.desk.rules import picks
from handbell.areas.desk.rules.events import mailbox
from handbell.core import clock
from handbell.core.access import VISITOR
from handbell.core.models import Arrival, Channel, Message
from handbell.language.questions.wording import is_question

# Every From line may be forged, so this is the most mail that the desk can be made to send.
MOST_EMAILS_AN_HOUR = 100
# An email that is too long for the desk may still be a real letter, up to this many characters.
LONGEST_LETTER = 5000
# A coordinator's own words. What comes back is for them.
PERSONAL = ("note", letters.FROM_A_PERSON.name)
STILL_TALKING = timedelta(days=2)


def read_ahead(arrival: Arrival) -> None:
    if _may_take(arrival, clock.now()):
        reading.read(_words(arrival), clock.now())


def claim(arrival: Arrival, now: datetime) -> bool:
    if not _may_take(arrival, now):
        return False
    chat, heard = _chat_of(arrival.message), reading.read(_words(arrival), now)
    if not _is_for_the_desk(heard, chat, now, length=len(arrival.words)):
        return False
    turn = asking.Turn(chat, heard, subject=queries.event_of(arrival.answers))
    asked = asking.ask(turn=turn, by=VISITOR, now=now)
    with translation.override(chat.language):
        arrival.response = letters.from_the_desk(chat, [each for each in asked if _worth_sending(each)], now)
    return True


def is_in_use(now: datetime) -> bool:
    return SavedAnswer.objects.exists() or Opening.objects.exists() or bool(queries.coming(now))


def _may_take(arrival: Arrival, now: datetime) -> bool:
    """Until the desk has something to say, messages go to a person as they always did. So do attachments."""
    message = arrival.message
    if not message.address or arrival.forged or arrival.has_files:
        return False
    if _answers_a_person(arrival, now) or not is_in_use(now):
        return False
    mailed = Message.objects.filter(kind=letters.ANSWER.name, channel=Channel.EMAIL)
    lately = mailed.filter(created_at__gt=now - timedelta(hours=1))
    return message.channel != Channel.EMAIL or lately.count() < MOST_EMAILS_AN_HOUR


def _answers_a_person(arrival: Arrival, now: datetime) -> bool:
    message, prompt = arrival.message, arrival.answers
    if message.channel != Channel.EMAIL:
        sent = Message.objects.filter(channel=message.channel, address=message.address)
        prompt = sent.filter(sent_at__gt=now - STILL_TALKING).order_by("sent_at", "pk").last()
    return prompt is not None and prompt.kind in PERSONAL


def _words(arrival: Arrival) -> str:
    """A mail's question is often its subject line."""
    subject, new = arrival.message.subject, arrival.message.channel == Channel.EMAIL and not arrival.answers
    in_subject = new and not is_question(arrival.words) and (is_question(subject) or not arrival.words)
    return f"{subject}\n{arrival.words}" if in_subject else arrival.words


def _chat_of(message: Message) -> Chat:
    sender = floods.sender_of(mailbox(message.address))
    known = {"sender": sender, "channel": message.channel, "address": message.address}
    chat = Chat.objects.filter(**known).first() or Chat(**known, language=message.language)
    chat.person = message.person
    return chat


def _is_for_the_desk(heard: Reading, chat: Chat, now: datetime, *, length: int) -> bool:
    """News, a letter, and anything else that asks nothing, is for a person."""
    if heard.alarming or (chat.pk and floods.is_flooding(chat, by=VISITOR, now=now)):
        return True
    if not heard.parts:
        return chat.person is None and length > (
            LONGEST_LETTER if chat.channel == Channel.EMAIL else reading.LONGEST
        )
    match = heard.parts[0][1]
    brief = len(heard.words.split()) <= 4
    if before := asking.latest(chat, now):
        picked = (
            picks.wants_a_person(heard.words)
            or picks.number_in(heard.words, len(before[0].offers)) is not None
        )
        if chat.rsvp or picked or before[0].topic == "person" or picks.is_thanks(heard.words):
            return True
    return is_question(heard.words) or (brief and bool(match.sure or match.topic in ("greeting", "hours")))


def _worth_sending(question: Question) -> bool:
    """A flood is told so once, and thanks need no answer."""
    return bool(question.pk) and not picks.is_thanks(question.words)
