"""What a guest's reply makes of their party. "One of us can't come" changes it, and "One of us is vegan" doesn't."""

import re
from dataclasses import dataclass

from handbell.areas.desk.rules import party
from handbell.areas.desk.rules.party import COUNT, HEADS, ONE_OTHER, SOME_OTHERS
from handbell.areas.desk.rules.small_words import unexplained
from handbell.language.text import phrases

_CLAUSE_ENDS = re.compile(r",|(?<=\?)|\b(?:but|so|because|since|pero|porque)\b")
_ABSENT = (
    r"(?:(?:can|will|is|are) (?:not|no longer) (?:\w+ ){0,3}?(?:come|coming|make|attend|go|going)|dropped out"
    r"|no (?:pued|podr|v[ai]|ir|vendr)\w*)"
)
_CANCELS = phrases("cancel(ar|en?|a)? (my|our|the|mi|nuestra) (rsvp|reservation|booking|reserva(cion)?)")
_FEWER = re.compile(rf"{COUNT} (?:fewer|less|menos)\b|{COUNT} (?:of us|de nosotros|{HEADS}) {_ABSENT}")
_MORE = re.compile(rf"{COUNT} (?:more|extra|mas)\b|\badd {COUNT}|\badd {ONE_OTHER}")
_SOME_ABSENT = re.compile(
    rf"\b(?:{ONE_OTHER}|{SOME_OTHERS}|some of us) (?:\w+ ){{0,4}}?{_ABSENT}|\b(?:cancel\w*|release|give up) {COUNT}"
)
_SOME_COMING = re.compile(
    rf"{_ABSENT} .*\b(?:{ONE_OTHER}|{SOME_OTHERS}|the others?|the rest) (?:\w+ ){{0,3}}?(?:will|still|can)\b(?! not)"
    rf"|\b(?:only|just|solo) {ONE_OTHER}"
)
_INSTEAD = re.compile(rf"{COUNT} (?:{HEADS} )?(?:instead(?: of \d+)?|en vez de \d+)")
_NOT_SETTLED = phrases(
    "maybe|might|may|perhaps|possibly|probably|if|or|not sure|quizas?|tal vez|a lo mejor|o"
)
_ASKS_SOMETHING_ELSE = phrases("how|what|when|where|question|como|cuando|donde")
_BESIDE_A_COUNT = phrases(rf"""
    {HEADS}|add|bring\w*|come|coming|attend\w*|make|only|actually|instead|after|anymore|total|party|rsvp|of us
    unfortunately|sadly|afraid|great|see|looking forward|ahora|solo|ir|venir|asistir|vamos|lo siento
    more|mas|{_NOT_SETTLED.pattern}
""")


@dataclass(frozen=True)
class Wish:
    size: int | None  # Nought cancels. None means that the guest has to be asked for a number.
    rest: str = ""  # Whatever else they said.


def read(text: str, *, size: int) -> Wish | None:
    """None if it is not about the size of the party, or is a plain no from all of it."""
    said = party.plain(text)
    if found := party.BARE.fullmatch(said):
        return Wish(party.number(found) or None)
    clauses = {clause: _size_in(clause, size) for clause in map(str.strip, _CLAUSE_ENDS.split(said))}
    sizes = set(clauses.values()) - {None}
    if not sizes:
        return Wish(None) if size > 1 and _splits_the_party(said, size) else None
    rest = " ".join(clause for clause, wanted in clauses.items() if wanted is None and _says_more(clause))
    return Wish(sizes.pop() if len(sizes) == 1 and not _NOT_SETTLED.search(said) else None, rest)


def _splits_the_party(said: str, size: int) -> bool:
    fewer = _FEWER.search(said)
    return bool(
        _SOME_ABSENT.search(said) or _SOME_COMING.search(said) or (fewer and party.number(fewer) < size)
    )


def _size_in(clause: str, size: int) -> int | None:
    """Only where the clause says nothing besides."""
    if found := _CANCELS.search(clause):
        wanted = 0
    elif found := _FEWER.search(clause):
        wanted = size - party.number(found)
    elif found := _INSTEAD.search(clause) or party.TOTAL.search(clause) or party.ALONE.search(clause):
        wanted = party.number(found)
    elif found := _MORE.search(clause):
        wanted = size + party.number(found)
    else:
        return None
    rest = clause.replace(found[0], " ")
    return None if wanted < 0 or _says_more(rest) or re.search(r"\d", rest) else wanted


def _says_more(clause: str) -> bool:
    return bool(unexplained(_BESIDE_A_COUNT.sub(" ", clause)) or _ASKS_SOMETHING_ELSE.search(clause))
