"""SMS and WhatsApp through Twilio.

Twilio does not repeat a webhook that failed, so its message log is read as well. That alone is enough
for a computer with no public address.
"""

import base64
import hmac
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote, urlsplit

from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from handbell.channels import texting, wording
from handbell.channels.providers import https, registration
from handbell.channels.transport import Event, Finding, Outage, Report, TextIn, Unauthenticated, Undeliverable
from handbell.core import clock
from handbell.core.models import Channel, Message

API, MESSAGING_API = "https://api.twilio.com", "https://messaging.twilio.com"
LONGEST_BODY, LONGEST_VARIABLE = 1600, 850  # A filled template may have 1,024 characters.
LONGEST_QUEUE_SECONDS = 36_000
MOST_MEDIA, LARGEST_MEDIA = 10, 20_000_000
# The log is read from this long before the last reading, since a text's fate takes a while to be known.
OVERLAP = timedelta(hours=2)
# An office computer's clock may be this far out, and a reply must not seem older than its question.
CLOCKS_DIFFER = timedelta(minutes=10)

UNREGISTERED = "Carriers blocked it, because your number is not registered. Settings says how to mend that."
REASONS = {
    21211: "That is not a working phone number.",
    21408: "Your Twilio account may not text that country. Allow it under Geo permissions.",
    21608: "A Twilio trial account can text only numbers that you have verified.",
    21610: "They replied STOP.",
    21614: "That number is not a mobile phone.",
    30003: "Their phone could not be reached.",
    30004: "Their phone or carrier blocked it.",
    30005: "Their carrier does not know that number.",
    30006: "That number is a landline, or can't get texts.",
    30007: "Their carrier took it for spam.",
    30032: UNREGISTERED,
    30034: UNREGISTERED,
    63016: "WhatsApp takes only a template when they have not written for 24 hours.",
    63024: "That number is not on WhatsApp.",
}
BAD_ADDRESS, OPTED_OUT, BAD_CALLBACK = {21211, 21614, 30006, 63024}, 21610, 21609
# Refusals that every message would meet: our account, our number or our template is at fault.
OUR_FAULT = {20003, 20005, 20404, 21212, 21603, 21606, 21655, 21659, 21660, 30002, 63007}
QUEUE_FULL = 21611


@dataclass
class Twilio:
    account_sid: str
    auth_token: str = field(repr=False)
    number: str
    whatsapp_number: str = ""
    templates: Mapping[str, str] = field(default_factory=dict)  # A Content SID for each language.

    gap = 0.0  # Twilio queues texts, and lets them go at the rate that the number is allowed.

    def send(self, message: Message) -> str:
        form = self._for_whatsapp(message) if message.channel == Channel.WHATSAPP else self._for_sms(message)
        if message.stale_at:
            left = int((message.stale_at - clock.now()).total_seconds())
            form["ValidityPeriod"] = str(min(max(left, 60), LONGEST_QUEUE_SECONDS))
        callback = {"StatusCallback": _webhook()} if _webhook().startswith("https:") else {}
        answer = self._call("POST", self._url("/Messages"), data=form | callback)
        if answer.body.get("code") == BAD_CALLBACK:
            answer = self._call("POST", self._url("/Messages"), data=form)
        if answer.ok:
            return str(answer.body["sid"])
        code = answer.body.get("code")
        if code in OUR_FAULT or code == QUEUE_FULL:
            raise Outage(_said(answer), needs_mending=code != QUEUE_FULL)
        raise _failure(code, _said(answer))

    def close(self) -> None:
        """There is no connection of its own to close."""

    def _for_sms(self, message: Message) -> dict[str, str]:
        return {"From": self.number, "To": message.address, "Body": texting.as_sms(message)}

    def _for_whatsapp(self, message: Message) -> dict[str, str]:
        form = {"From": f"whatsapp:{self.whatsapp_number}", "To": f"whatsapp:{message.address}"}
        if texting.window_is_open(message.address):
            return form | {"Body": _at_most(LONGEST_BODY, texting.as_text(message))}
        template = self.templates.get(message.language) or self.templates.get("en")
        if not template:
            raise Undeliverable(f"{REASONS[63016]} Add one in Settings.")
        # A variable may hold no line break, tab or run of spaces.
        words = " · ".join(
            " ".join(line.split()) for line in texting.body(message).splitlines() if line.strip()
        )
        variables = json.dumps({"1": _at_most(LONGEST_VARIABLE, words)})
        return form | {"ContentSid": template, "ContentVariables": variables}

    def events(self, request: HttpRequest) -> Iterator[Event]:
        self._authenticate(request)
        posted = request.POST
        entry = {
            "sid": posted["MessageSid"],
            "status": posted.get("MessageStatus") or posted.get("SmsStatus"),
            "error_code": int(posted.get("ErrorCode") or 0),
            "from": posted.get("From", ""),
            "to": posted.get("To", ""),
            "body": posted.get("Body", ""),
            "num_media": posted.get("NumMedia"),
        }
        if event := self._event(entry):
            yield event

    def _authenticate(self, request: HttpRequest) -> None:
        """The signature covers the address that Twilio was given, which it may spell with or without a port."""
        parts = urlsplit(_webhook())._replace(query=request.META.get("QUERY_STRING", ""))
        host = parts.netloc.removesuffix(f":{parts.port}")
        hosts = [host, f"{host}:{parts.port or (443 if parts.scheme == 'https' else 80)}"]
        fields = "".join(
            name + value for name, each in sorted(request.POST.lists()) for value in sorted(set(each))
        )
        signed = (f"{parts._replace(netloc=each).geturl()}{fields}".encode() for each in hosts)
        expected = (base64.b64encode(hmac.digest(self.auth_token.encode(), text, "sha1")) for text in signed)
        given = request.headers.get("X-Twilio-Signature", "")
        if not (self.auth_token and host and any(constant_time_compare(given, each) for each in expected)):
            raise Unauthenticated

    def collect(self, bookmark: dict[str, Any], *, since: datetime) -> Iterator[Event]:
        """The bookmark holds the hour of the last reading, and the status in which each text was last seen."""
        this_hour = clock.real_now().replace(minute=0, second=0, microsecond=0)
        if "hour" in bookmark:
            since = max(since, datetime.fromisoformat(bookmark["hour"]) - OVERLAP)
        log, seen = list(self._log(since))[::-1], bookmark.setdefault("seen", {})
        for entry in sorted(log, key=lambda entry: entry["status"] != "received"):
            if seen.get(entry["sid"]) != entry["status"] and (event := self._event(entry)):
                yield event
                seen[entry["sid"]] = entry["status"]
        still_listed = {entry["sid"]: seen[entry["sid"]] for entry in log if entry["sid"] in seen}
        bookmark.update(hour=this_hour.isoformat(), seen=still_listed)

    def _log(self, since: datetime) -> Iterator[dict[str, Any]]:
        """Newest first."""
        query = {"DateSent>": f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}", "PageSize": 1000}
        page = self._get(self._url("/Messages"), **query)
        yield from page["messages"]
        while page["next_page_uri"]:
            page = self._get(API + page["next_page_uri"])
            yield from page["messages"]

    def _event(self, entry: Mapping[str, Any]) -> Event | None:
        match entry["status"]:
            case "received" if entry["to"] in (self.number, f"whatsapp:{self.whatsapp_number}"):
                channel = Channel.WHATSAPP if entry["to"].startswith("whatsapp:") else Channel.SMS
                text, has_media = entry["body"] or "", int(entry["num_media"] or 0) > 0
                sender = entry["from"].removeprefix("whatsapp:")
                return TextIn(entry["sid"], channel, sender, text, _waited(entry.get("date_sent")), has_media)
            case "delivered" | "read":
                return Report(entry["sid"], "delivered")
            case "failed" | "undelivered":
                code = entry["error_code"]
                return Report(entry["sid"], _failure(code, f"It did not arrive (Twilio's error {code})."))
        return None

    def media(self, message_sid: str) -> Iterator[bytes]:
        """The files of a received text. Their addresses are made here, so the token goes to no other host."""
        path = f"/Messages/{quote(message_sid, safe='')}/Media"
        for each in self._get(self._url(path))["media_list"][:MOST_MEDIA]:
            url = self._url(f"{path}/{quote(each['sid'], safe='')}").removesuffix(".json")
            auth = (self.account_sid, self.auth_token)
            yield https.download("Twilio", url, most=LARGEST_MEDIA, auth=auth, follow_redirects=True)

    def check(self) -> Iterator[Finding]:
        if self._get(self._url(""))["type"] == "Trial":
            yield Finding("Account", "mend", f"{REASONS[21608]} Choose Upgrade in Twilio's console.")
        found = self._get(self._url("/IncomingPhoneNumbers"), PhoneNumber=self.number)
        if owned := found["incoming_phone_numbers"]:
            yield Finding("Number", "good", f"{self.number} is yours, and Handbell reads the replies to it.")
            yield from registration.check(self.number, owned[0]["sid"], self._messaging_list)
        else:
            text = f"{self.number} is not in this Twilio account. Copy yours from Active numbers."
            yield Finding("Number", "mend", text)
        if self.whatsapp_number and not self.templates:
            text = "Without one, WhatsApp reaches only those who wrote in the last day. Add one under Change."
            yield Finding("WhatsApp template", "mend", text)

    def _messaging_list(self, path: str) -> list[dict[str, Any]]:
        page = self._get(f"{MESSAGING_API}/v1/{path}")
        return list(page[page["meta"]["key"]])

    def _url(self, path: str) -> str:
        return f"{API}/2010-04-01/Accounts/{self.account_sid}{path}.json"

    def _get(self, url: str, **query: object) -> dict[str, Any]:
        answer = self._call("GET", url, params=query or None)
        if not answer.ok:
            raise Outage(_said(answer), needs_mending=True)
        return answer.body

    def _call(self, method: str, url: str, **options: Any) -> https.Answer:
        answer = https.call("Twilio", method, url, auth=(self.account_sid, self.auth_token), **options)
        if answer.status == 401:
            raise Outage(
                f"Check the Account SID, the token and your balance. {_said(answer)}", needs_mending=True
            )
        return answer


def _webhook() -> str:
    return wording.absolute(reverse("webhook-twilio"))


def _waited(date_sent: str | None) -> timedelta:
    waited = clock.real_now() - parsedate_to_datetime(date_sent) if date_sent else timedelta()
    return waited if waited > CLOCKS_DIFFER else timedelta()


def _at_most(length: int, text: str) -> str:
    if len(text) > length:
        raise Undeliverable("It is too long for WhatsApp.")
    return text


def _said(answer: https.Answer) -> str:
    return f"Twilio said: {answer.body.get('message', answer.status)}"


def _failure(code: Any, otherwise: str) -> Undeliverable:
    return Undeliverable(
        REASONS.get(code, otherwise), bad_address=code in BAD_ADDRESS, opted_out=code == OPTED_OUT
    )
