"""Only what is known passes: every word must be accounted for, and none may hint at a risk.

A list of risks alone can never be complete. So a word that is in no list holds the offer too, and the
lists of risks are there to name the reason, and to catch what plain words can say between them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from handbell.language.offers import dates, lexicon, spelling
from handbell.language.offers.amounts import unit_named
from handbell.language.offers.parts import COLD, FRESH, NOT_FOOD, Part, as_offered, find_parts

MAX_CHARACTERS = 2000


class Risk(StrEnum):
    RECALLED = "may have been recalled"
    FORMULA = "may be infant formula"
    HOMEMADE = "may be home-made or home-canned"
    PREPARED = "may be prepared food"
    OPENED = "may have been opened"
    OUT_OF_DATE = "may be out of date"
    OUT_OF_THE_COLD = "may have been out of the cold"
    DAMAGED = "may be damaged or unclean"
    IN_DOUBT = "leaves the giver in some doubt"
    OTHER = "is of a kind that needs a person's judgement"
    UNKNOWN = "was not recognised in full"


@dataclass(frozen=True)
class Reading:
    parts: tuple[Part, ...] = ()
    risks: tuple[tuple[Risk, str], ...] = ()  # Gravest first, each with the words that gave cause.
    day: date | None = None  # On which the goods can change hands.
    delivers: bool | None = None  # Whether the giver will bring them.
    marking: dates.Marking | None = None
    is_offer: bool = False  # Rather than a question, or a request for such goods.


_BRINGS = r"(?<!not )\b(drop\w*|deliver|bring|llev\w+|entreg\w+|traer|dejar\w*)\b"
_FETCHED = r"\b(pick (\w+ )?up|pickup|collect|come (get|and get|by)|not (deliver|drive|bring)|recog\w+|pasar por|buscar\w*)\b"
_GIVING = (
    r"\b(donat(e|ing|ion of)|(to|can|could) (give|offer|spare|drop|bring|deliver)|giv(e|ing) away|offering|surplus|up for grabs"
    r"|(can|could|would|do) you (use|take|want|like)|(i|we) have (got )?(about |around |some )?(\d|extra|spare)|(i|we) (collected|harvested)"
    r"|drop (\w+ )?off|don(ar\w*|acion de|amos|o)|regal\w+|ofre[cz]\w+|(tengo|tenemos) (unas |unos )?\d|nos sobr\w+|les sirven?)\b"
)
_WANTING = (
    r"\b((i|we) (really |urgently )?need(?! (it|them|to|a receipt|the (space|room)))|do you (have|give|offer)|(can|could) (i|we) (get|have|receive)"
    r"|(i|we) have \d+ (kids|children|people)|necesit(o|amos)|tienen|(tengo|tenemos) \d+ (hij|nin)\w+)\b"
)
# Cold food passes only with some word of how it was kept or, if it is all there is, of a shop's hand in it.
_KEPT_COLD = (
    r"\b(frozen|freezer|refrigera\w+|fridge|cooler|walk in|cold|chilled|congela\w+|refri|fri[oa]s?|nevera)\b"
)
_FROM_A_SHOP = (
    r"\b(dated?|(use|best|sell) by|expir\w+|good (until|through|till)|fecha"
    r"|cases?|pallets?|store|grocery|market|distributor|tienda)\b"
)
_FOR_BABIES = r"\b(bab(y|ies)|infants?|newborns?|toddlers?|stage \d|\d+ months?|bebes?|etapa|son|daughter)\b"
# "A box of stuff" is made of plain words, yet says nothing of what is in it.
_VAGUE = (
    r"(?:\b(?:and|plus|also|y)(?: ,)?(?: (?:some|a|few|other|more|lots|of|bunch|box|bag|\d+|otras?|otros?|mas))*|\b(?:other|misc\w*))"
    r" (?:stuff|things|items|food(?! drive| bank| pantry)|groceries|whatever|cosas|comida)\b|\band (?:more|such|so on)\b|\betc\b"
)


def read_offer(text: str, *, today: date, month_first: bool = True, whole_message: str = "") -> Reading:
    """A signature needs no recognising, but a warning below it counts: so `whole_message` is searched for risks."""
    whole, text = len(text) <= MAX_CHARACTERS, text[:MAX_CHARACTERS]
    lines = (line for line in whole_message[: 5 * MAX_CHARACTERS].splitlines() if line.strip() not in text)
    spelled, aside = spelling.spell(text), "\n".join(line for line in lines if not line.startswith(">"))
    markings, undated = dates.markings(_assured(spelled), today, month_first=month_first)
    parts, rest = find_parts(_without_names(undated, text))
    causes = [
        *_in_the_goods(parts, spelled),
        *_in_the_words(undated, parts, today),
        *_in_the_words(_assured(spelling.spell(aside)), parts, today),
        *((Risk.OUT_OF_DATE, marking.words) for marking in markings if marking.day is None),
    ]
    if unknown := _unknown(rest, text, parts) or ([] if parts and whole else [""]):
        causes.append((Risk.UNKNOWN, ", ".join(unknown[:5])))
    first_causes = dict(reversed(causes))
    return Reading(
        parts=tuple(as_offered(parts, undated)),
        risks=tuple((risk, first_causes[risk]) for risk in Risk if risk in first_causes),
        day=dates.handover_day(spelled, today, month_first=month_first),
        delivers=True if re.search(_BRINGS, spelled) else False if re.search(_FETCHED, spelled) else None,
        marking=min(
            (each for each in markings if each.day), key=lambda each: each.day or today, default=None
        ),
        is_offer=bool(parts and re.search(_GIVING, spelled) and not re.search(_WANTING, spelled))
        and (any(part.amount for part in parts) or "?" not in spelled),
    )


def _assured(spelled: str) -> str:
    return lexicon.harmless("assurances").sub(_unless_denied, spelled)


def _unless_denied(assurance: re.Match[str]) -> str:
    """ "Mostly in date" and "some never opened" assure nothing of the rest."""
    hedge = r"\b(most\w*|some|few|half|almost|nearly|barely|just|think|probably|should|maybe|was|were|casi|algun\w+)( \w+){0,3} $"
    return "doubtful" if re.search(hedge, assurance.string[: assurance.start()][-60:]) else "_"


def _without_names(spelled: str, text: str) -> str:
    """Apple Valley School offers no apples. Goods that always need a person are never taken for a name."""
    for name in spelling.names_in(text):
        if not any(part.category in ("formula", "other", "prepared") for part in find_parts(name)[0]):
            spelled = re.sub(rf"\b{re.escape(name)}\b", "_", spelled, count=1)
    return spelled


def _in_the_goods(parts: list[Part], spelled: str) -> Iterator[tuple[Risk, str]]:
    all_cold = all(part.category in COLD for part in parts)
    kept_cold = re.search(_KEPT_COLD, spelled) or (all_cold and re.search(_FROM_A_SHOP, spelled))
    for part in parts:
        if part.category.upper() in Risk.__members__:
            yield Risk[part.category.upper()], part.name
        if part.preserved_at_home:
            yield Risk.HOMEMADE, part.name
        if re.search("milk|leche", part.name) and re.search(_FOR_BABIES, spelled):
            yield Risk.FORMULA, part.name
        if part.category in COLD and not kept_cold:
            yield Risk.OUT_OF_THE_COLD, part.name
        if part.category == "hygiene" and re.search(r"\bused|usad", spelled) and "never used" not in spelled:
            yield Risk.OPENED, part.name


def _in_the_words(words: str, parts: list[Part], today: date) -> Iterator[tuple[Risk, str]]:
    words = lexicon.harmless("idioms").sub("_", words)
    categories = {part.category for part in parts} or set(FRESH)
    food = bool(categories - NOT_FOOD)
    applies = {"always": True, "food": food, "fresh": categories & FRESH, "cold": categories & COLD}
    for scope in filter(applies.get, applies):
        for risk, pattern in lexicon.warnings(scope).items():
            if found := pattern.search(words):
                yield Risk[risk.upper()], found[0]
    if food:
        yield from ((Risk.OUT_OF_DATE, year) for year in dates.years_gone(words, today))


def _unknown(rest: list[str], text: str, parts: list[Part]) -> list[str]:
    left = " ".join(rest)
    # A brand of milk that nobody listed may be a brand of formula.
    brands = (
        set()
        if any("milk" in part.name or "leche" in part.name for part in parts)
        else spelling.brands_in(text)
    )
    branded = {word for run in re.findall(r"((?:\w+ ){1,3})\*", left) for word in run.split()} & brands
    words = lexicon.harmless("idioms").sub("_", left).split()
    strange = [word for word in words if not (lexicon.is_plain(word) or unit_named(word) or word in branded)]
    return list(dict.fromkeys(strange + re.findall(_VAGUE, left)))
