"""Finding the person whom a row means, or adding them."""

from collections import defaultdict
from dataclasses import dataclass, field

from handbell.core.models import Channel, ContactPoint, Person
from handbell.core.records import aliases
from handbell.core.records.changes import Changes, Skip, check_length
from handbell.sheets.kinds import Row
from handbell.sheets.text import fold
from handbell.sheets.values import contacts

Consent = ContactPoint.Consent

COLUMNS = (*contacts.NAMES, contacts.EMAIL, contacts.PHONE)
NEEDED = (contacts.NAME, contacts.FIRST_NAME, contacts.LAST_NAME, contacts.EMAIL)


@dataclass(frozen=True, slots=True)
class Who:
    name: str
    email: str = ""
    phone: str = ""
    other_emails: tuple[str, ...] = ()

    @classmethod
    def of(cls, row: Row) -> "Who":
        """A number with an extension is a desk's, where no text would arrive."""
        phones = [phone for phone in row.get(contacts.PHONE) or () if " " not in phone]
        emails = row.get(contacts.EMAIL) or ("",)
        return cls(contacts.full_name(row), emails[0], phones[0] if phones else "", emails[1:])


@dataclass(slots=True, eq=False)
class Card:
    """A person, saved or not, with their contact points by channel."""

    person: Person
    points: dict[str, ContactPoint] = field(default_factory=dict)

    def address(self, channel: str) -> str:
        return self.points[channel].address if channel in self.points else ""


class Directory:
    def __init__(self, changes: Changes) -> None:
        self.changes = changes
        self.cards = {person.pk: Card(person) for person in Person.objects.all()}
        self._by_name: dict[str, list[Card]] = defaultdict(list)
        self._by_email: dict[str, list[Card]] = defaultdict(list)
        self._by_other_email: dict[str, list[Card]] = defaultdict(list)
        self._points: dict[tuple[str, str], list[ContactPoint]] = defaultdict(list)
        for card in self.cards.values():  # A merged record must not come back with the file that it came in.
            for key in {*map(name_key, [card.person.name, *aliases.within(card.person.notes, aliases.NAME)])}:
                self._by_name[key].append(card)
            for address in set(aliases.within(card.person.notes, aliases.EMAIL)):
                self._by_other_email[address].append(card)
        self._stopped: set[tuple[str, str]] = set()
        for point in ContactPoint.objects.all():
            self._points[point.channel, point.address].append(point)
            if point.consent == Consent.WITHDRAWN:
                self._stopped.add((point.channel, point.address))
            if holder := self.cards.get(point.person_id):
                holder.points[point.channel] = point
                if point.channel == Channel.EMAIL:
                    self._by_email[point.address].append(holder)

    def at(self, email: str) -> list[Card]:
        return self._by_email.get(email, [])

    def called(self, name: str) -> list[Card]:
        return self._by_name.get(name_key(name), [])

    def find(self, who: Who) -> Card | None:
        """The one person who fits. An address alone may be a household's, and a name alone a namesake's."""
        check_length(Person, "name", who.name or who.email)
        at_address = self.at(who.email)
        if not who.name or who.name.lower() == who.email:
            holders = _unnamed(at_address) or at_address or self._by_other_email.get(who.email, [])
            return _only(holders, f"have the address {who.email}. Add the name")
        namesakes = self.called(who.name)
        if at_address and (
            found := [card for card in at_address if card in namesakes] or _unnamed(at_address)
        ):
            return found[0]
        for address in (who.email, *who.other_emails):
            for card in (*self.at(address), *self._by_other_email.get(address, ())):
                if card in namesakes:
                    return card
        if who.email:
            namesakes = [card for card in namesakes if Channel.EMAIL not in card.points]
        if who.phone and namesakes:
            same_phone = [card for card in namesakes if card.address(Channel.SMS) == who.phone]
            namesakes = same_phone or [card for card in namesakes if Channel.SMS not in card.points]
        if not who.email and len(namesakes) > 1:
            namesakes = [card for card in namesakes if Channel.EMAIL not in card.points] or namesakes
        return _only(namesakes, f"are called {who.name}. Add the email address")

    def enter(self, who: Who, card: Card | None, *, status: str = Person.Status.ACTIVE) -> Card:
        """Add the person if `find` gave nobody, and fill in whatever their record lacks."""
        if card is None:
            card = Card(Person(status=status, created_at=self.changes.now))
            card.person.rename(who.name or who.email)
            self.changes.add(card.person)
            self._by_name[name_key(card.person.name)].append(card)
        elif who.name and _unnamed([card]):
            renamed = Person()
            renamed.rename(who.name)
            self.changes.set(card.person, "name", renamed.name, what="name")
            self.changes.set(card.person, "plain_name", renamed.plain_name, what="name")
            self._by_name[name_key(who.name)].append(card)
        for channel, address, what in (
            (Channel.EMAIL, who.email, "email"),
            (Channel.SMS, who.phone, "phone"),
        ):
            if address and channel not in card.points:
                self._add_point(card, channel, address, what)
        return card

    def stop(self, channel: str, address: str) -> None:
        """An opt-out holds for an address, whoever has it and however their name is spelt."""
        self._stopped.add((channel, address))
        for point in self._points.get((channel, address), ()):
            self.changes.set(point, "consent", Consent.WITHDRAWN, what="opted out", for_good=True)

    def renumber(self, point: ContactPoint, number: str) -> None:
        self._points[point.channel, point.address].remove(point)
        self._points[point.channel, number].append(point)
        self.changes.set(point, "address", number, what="phone")
        self.changes.set(point, "fault", "", what="phone")
        if (point.channel, number) in self._stopped:
            self.changes.set(point, "consent", Consent.WITHDRAWN, what="opted out")
        if point.pk:  # A STOP or START from the new number must not pass to the old one.
            self.changes.anchors[point] = point

    def vouch_for(self, card: Card) -> None:
        point = card.points.get(Channel.EMAIL)
        if self.changes.vouched and point and point.consent == Consent.UNKNOWN:
            self.changes.set(point, "consent", Consent.GIVEN, what="agreed to email")

    def _add_point(self, card: Card, channel: str, address: str, what: str) -> None:
        point = ContactPoint(person=card.person, channel=channel, address=address)
        if (channel, address) in self._stopped:  # A new spelling of someone's name must not undo their STOP.
            point.consent = Consent.WITHDRAWN
        card.points[channel] = self.changes.add_part(point, of="person", what=what)
        self._points[channel, address].append(point)
        if channel == Channel.EMAIL:
            self._by_email[address].append(card)


def name_key(name: str) -> str:
    """The same for "Núñez, Ana" and "ANA NUNEZ"."""
    return " ".join(sorted(map(fold, name.replace(",", " ").split())))


def _unnamed(cards: list[Card]) -> list[Card]:
    """Those who came in with an address and no name."""
    return [card for card in cards if card.person.name == card.address(Channel.EMAIL)]


def _only(cards: list[Card], trouble: str) -> Card | None:
    if len(cards) > 1:
        raise Skip(f"{len(cards)} people {trouble}, to say which is meant.")
    return cards[0] if cards else None
