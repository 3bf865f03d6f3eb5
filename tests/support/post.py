from email.message import EmailMessage
from email.utils import make_msgid
from uuid import uuid4

from handbell.channels import arrivals
from handbell.core.models import Channel, ContactPoint


class Post:
    """Writes to Handbell as people do, and returns what was made of it."""

    def __init__(self, office):
        self.office = office

    def mail(self, body, *, sender, subject="Hello", **headers):
        mail = EmailMessage()
        usual = {
            "From": sender,
            "To": "team@example.org",
            "Subject": subject,
            "Message_ID": make_msgid(domain="example.org"),
        }
        for name, value in (usual | headers).items():
            mail[name.replace("_", "-")] = value
        mail.set_content(body)
        return self.raw(bytes(mail))

    def reply(self, to, words, *, sender=None, **headers):
        body = f"{words}\n\nOn Mon, 1 Mar 2027, Pantry <team@example.org> wrote:\n> {to.subject}\n> Reply YES or NO."
        thread = f"<{to.token}@example.org>"
        return self.mail(
            body, sender=sender or to.address, subject=f"Re: {to.subject}", In_Reply_To=thread, **headers
        )

    def raw(self, raw):
        return self._read(arrivals.receive_mail(raw, now=self.office.now))

    def text(self, words, sender="+13125550101"):
        arrival = arrivals.receive_text(
            channel=Channel.SMS, sender=sender, text=words, provider_id=uuid4().hex, now=self.office.now
        )
        return self._read(arrival)

    def by_text(self, person, number="+13125550101"):
        ContactPoint.objects.update_or_create(
            person=person, channel=Channel.SMS, defaults={"address": number, "consent": "given"}
        )
        person.channel = Channel.SMS
        person.save()
        return person

    def last(self, person):
        return self.office.inbox(person)[-1]

    def _read(self, arrival):
        self.office.work()
        arrival.refresh_from_db()
        return arrival
