"""The goods that an offer names, each with its amount and category."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from handbell.language.offers import lexicon
from handbell.language.offers.amounts import Amount, read_amount, unit_named

NOT_FOOD = frozenset({"hygiene", "household", "clothing", "bedding", "relief"})
COLD = frozenset({"dairy", "eggs", "meat", "frozen"})
FRESH = COLD | {"produce", "bakery"}
_ON_A_SHELF = {"canned", "dry", "snacks"}
NEVER_ALONE = ("formula", "other", "prepared")

_CANNED = r"\b(canned|tinned|can(?= of)|cans|tins?|latas?|enlatad[oa]s?)\b"
_DRIED = r"\b(dry|dried|powdered|instant|shelf stable|uht|sec[oa]s?)\b"
_FROZEN = r"\b(frozen|congelad[oa]s?)\b"
_PACKED = r"\b(cases?|box|boxes|boxed|cartons?|packets?|pallets?|bottles?|cajas?)\b"
_BOUGHT = (
    r"\b(store|bought|order\w*|supplier|wholesale\w*|shop|promo\w*"
    r"|unopened|(best|use) by|in date|expir\w+|costco|walmart|aldi|smucker"
    r"|welch|heinz|supermarket|grocery|commercial\w*|factory|brand|overstock|warehouse|distributor|food drive|tienda)\b"
)
_NEW = r"\b(new|unused|never used|overstock|nuev[oa]s?)\b"
_NOT_NEW = r"\b((?<!never )used|(like|as|almost|nearly|not|a|the) new|replac\w+|old|usad[oa]s?|casi)\b"
_JARRED = r"\b(jars?|jarred|frascos?|tarros?)\b"
_HOME_GROWN = (
    r"\b(garden|trees?|homegrown|harvest|orchard|grand\w+|mom|mother|aunt"
    r"|wife|(of|de) (my|mis?|our own)|my own|first try|huert[oa]|jardin|mama)\b"
)
_PURPOSE = (
    r"\b(bought|meant|great|good|perfect|ideal|nice) (them |it )?(for|in)$"  # As in "apples, great for pies".
)
_KEPT_IN_NAME = (
    r"(?:(?:canned|tinned|frozen|dried|powdered|ground|black|brown|white|pinto|kidney|winter|baby) )*$"
)


@dataclass(frozen=True)
class Part:
    name: str
    category: str
    amount: Amount | None = None
    frozen: bool = False
    preserved_at_home: bool = False  # Or it may have been: nothing says that it was bought.


@dataclass
class _Mention:
    start: int
    end: int
    kinds: list[str]  # Of each name in a run such as "chicken noodle soup", with the chief one last.


def find_parts(spelled: str) -> tuple[list[Part], list[str]]:
    """The goods, and the words that are left, with "*" in place of each name."""
    words = lexicon.cue("not_goods").sub("_", spelled).split()
    if not any(_names(words)):  # What a food drive brings in is often just "cans".
        words = re.sub(
            r"\b(\d+ cans)\b(?: of food\b|(?! of))", r"\1 of canned goods", " ".join(words)
        ).split()
    mentions = list(_joined(_names(words), words))
    starts = [0, *(mention.end for mention in mentions)]
    ends = [*(mention.start for mention in mentions), len(words)]
    gaps = [" ".join(words[start:end]) for start, end in zip(starts, ends, strict=True)]
    parts = [
        _part(
            " ".join(words[each.start : each.end]), each.kinds, gaps[at : at + 2], spelled, len(mentions) == 1
        )
        for at, each in enumerate(mentions)
    ]
    return parts, " * ".join(gaps).split()


def _names(words: list[str]) -> Iterator[_Mention]:
    at = 0
    while at < len(words):
        lengths = range(min(lexicon.LONGEST_NAME, len(words) - at), 0, -1)
        found = ((length, lexicon.kind_of(words[at : at + length])) for length in lengths)
        length, kind = next((each for each in found if each[1]), (1, None))
        is_container = unit_named(words[at]) and words[at + 1 : at + 2] == ["of"]
        is_purpose = kind in ("prepared", "tinned_or_cooked") and re.search(
            _PURPOSE, " ".join(words[:at][-3:])
        )
        if kind and not (is_container or is_purpose):
            yield _Mention(at, at + length, [kind])
        at += length


def _joined(names: Iterator[_Mention], words: list[str]) -> Iterator[_Mention]:
    """English puts the chief word last, as in "apple juice", and Spanish first, as in "jugo de manzana"."""
    run = next(names, None)
    if run is None:
        return
    for name in names:
        between = words[run.end : name.start]
        if between in ([], ["de"]):
            run = _Mention(run.start, name.end, name.kinds + run.kinds if between else run.kinds + name.kinds)
        else:
            yield run
            run = name
    yield run


def _part(name: str, kinds: list[str], gaps: list[str], whole: str, alone: bool) -> Part:
    before, after = gaps
    clause = re.split(r",|\band\b|\by\b", before)[-1]
    near = f"{clause} {name} {' '.join(re.split(r',|and |y ', after)[0].split()[:2])}"
    said_of_it = whole if alone else near
    category = _category(kinds, near, said_of_it, whole)
    eggs = category == "eggs"
    amount = read_amount(f"{before} {name}" if unit_named(name) else before, by_the_dozen=eggs)
    if alone or re.match(r", \d+(?: [a-z]+)?(?: ,|$)", after):
        later = read_amount(after, by_the_dozen=eggs)
        sure = later and (
            later.unit
            or re.search(r"^(, )?(about |around |roughly |maybe )?(x )?\d|\d of (them|these)", after)
        )
        weighed = later and later.unit in ("lb", "kg") and amount and amount.quantity == 1 and not amount.each
        amount = later if weighed or (sure and not amount) else amount
    described = re.search(_KEPT_IN_NAME, f"{before} ")
    name = f"{described[0] if described else ''}{name}".replace(" s ", "'s ")
    frozen = category == "meat" and re.search(f"{_FROZEN}|freezer", whole) is not None
    return Part(name, category, amount, frozen, _may_be_home_preserved(kinds, near, said_of_it, whole))


def _category(kinds: list[str], near: str, said_of_it: str, whole: str) -> str:
    kind = next((kind for kind in (*NEVER_ALONE, "only_if_new") if kind in kinds), kinds[-1])
    if kind == "only_if_new":
        return "household" if re.search(_NEW, said_of_it) and not re.search(_NOT_NEW, whole) else "other"
    if kind in (*NEVER_ALONE, *NOT_FOOD, "pet", "baby_food", "drinks", "snacks"):
        return kind
    if re.search(_CANNED, near):
        return "canned"
    if kind == "tinned_or_cooked":
        from_a_factory = re.search(f"{_PACKED}|{_DRIED}|{_JARRED}", near) or re.search(
            r"canned|(food|holiday|annual|our) drive|groceries|non ?perishable|shelf stable|\bcans\b", whole
        )
        return "canned" if from_a_factory and not re.search(_FROZEN, whole) else "prepared"
    if re.search(_FROZEN, said_of_it) and kind != "meat":
        return "frozen"
    if re.search(_DRIED, near) and kind != "meat":
        return "dry"
    return "canned" if kind == "bought_or_preserved" else kind


def _may_be_home_preserved(kinds: list[str], near: str, said_of_it: str, whole: str) -> bool:
    """What people put up at home passes only in cans, or with a word to say that it was bought."""
    kind, in_cans = (
        kinds[-1],
        re.search(r"\b(cans?|tins?|latas?|pouch(es)?)\b", near)
        or re.search(r"\bsingle serv|\bcups of .*\bsealed", whole)
        or ("food drive" in whole and "jar" not in whole),
    )
    own_jars = re.search(_JARRED, near) or not re.search(rf"{_JARRED} (of|de)\b", whole)
    sealed_quarts = re.search(r"\b(quarts?|pints?)\b", whole) and re.search(r"\b(sealed|canned)\b", whole)
    by_the_quart = (
        re.search(r"\bquarts?\b", whole)
        and kind == "produce"
        and not re.search("berr|cherr|fresh|picked", whole)
    )
    in_jars = (re.search(_JARRED, whole) and own_jars) or (sealed_quarts and kind != "dairy") or by_the_quart
    if (
        kind in NOT_FOOD
        or in_cans
        or re.search(r"\b(coffee|peanut butter|spices?|mayo\w*|mustard|yeast|nuts|peanuts)\b", near)
    ):
        return False
    if (in_jars or kind == "bought_or_preserved" or re.search(_CANNED, near)) and re.search(
        _HOME_GROWN, whole
    ):
        return True
    usual_at_home = kind == "bought_or_preserved" or (in_jars and kind not in ("canned", "baby_food"))
    by_the_case = re.search(r"\b(cases?|pallets?)\b", said_of_it)  # Cases of other goods vouch for nothing.
    return bool(usual_at_home) and not (by_the_case or re.search(_BOUGHT, whole))


def as_offered(parts: list[Part], spelled: str) -> list[Part]:
    """One part for each amount: "20 cans of corn and peas" is one, and so are goods that are named twice."""
    counted = [part for part in parts if part.amount]
    if parts and not counted:
        counted = [replace(parts[0], amount=read_amount(spelled, needs_unit=True))]
    for part in parts:
        if part.amount or any(part.name.rstrip("s") in each.name for each in counted):
            continue
        at = next((at for at, each in enumerate(counted) if _go_together(each, part)), None)
        if at is None:
            counted.append(part)
        else:
            counted[at] = replace(counted[at], name=f"{counted[at].name} and {part.name}")
    return counted


def _go_together(counted: Part, other: Part) -> bool:
    in_cans = counted.category == "canned" and other.category == "produce"
    return in_cans or counted.category == other.category or {counted.category, other.category} <= _ON_A_SHELF
