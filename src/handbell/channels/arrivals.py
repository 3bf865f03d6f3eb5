"""Taking a message in. Each is stored once, however often it is handed over, and read afterwards."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from datetime import datetime

from django.db import DataError
from django.db.models import QuerySet

from handbell.core import wakeup
from handbell.core.locking import write_lock
from handbell.core.models import Arrival, Channel, Message, Person
from handbell.core.models.people import new_token
from handbell.language.mail import DAMAGED, MAX_BYTES, Mail, parse_mail
from handbell.language.mime import storable
from handbell.language.quoting import MAX_CHARACTERS, own_words

# Of a mail past the size limit, enough is kept to see what it was.
KEPT_OF_OVERSIZED = 200_000
MOST_TOKENS = 50
NO_WORDS = "[A picture, recording or file came with this. It is in Twilio's log.]"
# Ours may lie behind the id that a provider gave it. Any further back, the mail answers something said since.
THREAD_DEPTH = 2

_TOKEN = re.compile(r"(?<![0-9a-f])[0-9a-f]{24}(?![0-9a-f])")
_TYING_HEADERS = ("in-reply-to", "references", "to", "cc", "delivered-to", "x-original-to", "envelope-to")


def receive_mail(raw: bytes, *, provider_id: str = "", now: datetime) -> Arrival:
    """Store a mail, however broken. Its own Message-ID tells repeats apart, or else `provider_id`."""
    mail = parse_mail(raw)
    try:
        return _store_mail(mail, raw, provider_id, now)
    except (ValueError, DataError):
        # Its provider would offer it again for ever, ahead of all the mail behind it.
        return _store_mail(Mail(sender=storable(mail.sender), problem=DAMAGED), raw, provider_id, now)


def _store_mail(mail: Mail, raw: bytes, provider_id: str, now: datetime) -> Arrival:
    identity = mail.message_id or provider_id or hashlib.sha256(raw).hexdigest()
    arrival = Arrival(
        key=_key(Channel.EMAIL, mail.sender, identity, mail.text),
        answers=_answered_by(mail),
        words=mail.words,
        text=mail.text,
        automatic=mail.automatic and asdict(mail.automatic),
        problem=mail.problem,
        forged=mail.forged,
    )
    if not mail.automatic and (mail.problem or not all(file.is_trimming for file in mail.attachments)):
        arrival.original = raw if len(raw) <= MAX_BYTES else raw[:KEPT_OF_OVERSIZED]
    return _store(arrival, Channel.EMAIL, mail.sender, mail.subject, now)


def receive_text(
    *, channel: str, sender: str, text: str, provider_id: str, has_media: bool = False, now: datetime
) -> Arrival:
    """Store an SMS or WhatsApp message from an E.164 number, which the provider has vouched for."""
    text = storable(text).strip() or (NO_WORDS if has_media else "")
    arrival = Arrival(
        key=_key(channel, sender, provider_id), words=own_words(text), text=text[:MAX_CHARACTERS]
    )
    arrival.media_id = provider_id if has_media else ""
    return _store(arrival, channel, sender, "", now)


def receive_practice(*, to: Message, text: str, now: datetime) -> Arrival:
    """A reply typed in the practice inbox, as if by the reader of that message."""
    arrival = Arrival(key=_key(new_token()), answers=to, words=own_words(text), text=text)
    return _store(arrival, to.channel, to.address, "", now)


def answers_ours(headers: Mapping[str, str | Iterable[str]]) -> bool:
    """Whether these headers tie a mail to one that Handbell sent, by thread or by reply address."""
    values = [value for name, value in headers.items() if name.lower() in _TYING_HEADERS]
    return _ours(value if isinstance(value, str) else " ".join(value) for value in values) is not None


def sent() -> QuerySet[Message]:
    return Message.objects.exclude(state=Message.State.RECEIVED)


def _answered_by(mail: Mail) -> Message | None:
    bounced = mail.automatic.original_id if mail.automatic else ""
    return _ours([bounced, mail.in_reply_to, *mail.recipients, *mail.thread[:THREAD_DEPTH]])


def _ours(clues: Iterable[str]) -> Message | None:
    """The first of Handbell's messages whose token is in these Message-IDs and addresses."""
    tokens = _TOKEN.findall(" ".join(clues).lower())[:MOST_TOKENS]
    return min(sent().filter(token__in=tokens), key=lambda message: tokens.index(message.token), default=None)


def _key(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()


def _store(arrival: Arrival, channel: str, address: str, subject: str, now: datetime) -> Arrival:
    with write_lock():
        if known := Arrival.objects.filter(key=arrival.key).first():
            return known
        person = _owner(address, arrival.answers)
        arrival.message = Message.objects.create(
            kind="received",
            state=Message.State.RECEIVED,
            person=person,
            channel=channel,
            address=address[:254],
            language=person.language if person else "en",
            subject=(subject or " ".join(arrival.words.split()))[:120] or "(no words)",
            content={"paragraphs": [arrival.words]},
            created_at=now,
        )
        arrival.save()
        wakeup.on_commit(wakeup.arrivals)
    return arrival


def _owner(address: str, answers: Message | None) -> Person | None:
    """In whose conversation it belongs. Of people who share an address, it is the one last written to."""
    owners = list(Person.objects.filter(contacts__address=address).distinct().order_by("pk"))
    if answers and answers.person and (answers.person in owners or answers.address == address):
        return answers.person
    if len(owners) > 1 and (last := sent().filter(person__in=owners, address=address).last()):
        return last.person
    return owners[0] if owners else None
