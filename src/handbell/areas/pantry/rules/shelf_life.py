"""How long food keeps, for a lot that has no date. The figures are the USDA FoodKeeper's."""

import csv
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from statistics import quantiles

from handbell.areas.pantry.rules.categories import CATEGORIES, Keeping
from handbell.areas.pantry.rules.nouns import words_of

# Where else in the table a category's foods stand.
_FOUND_UNDER = {
    "bakery": ["bakery", "dry"],
    "canned": ["canned"],
    "dry": ["dry", "drinks"],
    "eggs": ["dairy"],
    "frozen": ["frozen", "meat", "prepared"],
    "snacks": ["dry", "bakery"],
    "formula": [],  # Only the date on the tin will do.
}
_TINNED = {"can", "canned", "jar"}
_UNUSUAL = {"cooked", "cut", "homemade", "yolk", "squeezed", "shredded"}
_FILLER = {"and", "or", "of", "in", "with", "such", "as", "fresh", "whole"}


@dataclass(frozen=True)
class ShelfLife:
    days: int
    food: str = ""  # FoodKeeper's name for it. Without one, this is a cautious figure for its category.


@dataclass(frozen=True)
class _Food:
    label: str
    category: str
    names: list[set[str]]
    words: set[str]
    days: dict[Keeping, int]


@lru_cache(maxsize=4096)
def shelf_life(name: str, category: str, keeps: Keeping) -> ShelfLife | None:
    """The nearest food of its category. Among equals, the one that keeps least long."""
    under = _FOUND_UNDER.get(category, [category]) if CATEGORIES[category].food else []
    foods = [food for food in _foods() if food.category in under and keeps in food.days]
    said = [word for word in words_of(name) if word not in _FILLER]
    if alike := [food for food in foods if _is_named(food, said)]:
        best = max(alike, key=lambda food: (*_likeness(food, set(said)), -food.days[keeps]))
        return ShelfLife(best.days[keeps], best.label)
    usual = [food.days[keeps] for food in foods if food.category == under[0]]
    return ShelfLife(round(quantiles(usual)[0])) if len(usual) > 1 else None


def _likeness(food: _Food, said: set[str]) -> tuple[int, bool]:
    """Eggs are in their shells unless the name says otherwise."""
    return len(food.words & said), not (food.words - said) & _UNUSUAL


def _is_named(food: _Food, said: list[str]) -> bool:
    """The last word says what a thing is: "apple pie" is a pie."""
    named = any(name <= set(said) for name in food.names)
    return bool(said) and said[-1] in food.words and (named or food.category == "canned")


@cache
def _foods() -> list[_Food]:
    _credit, *lines = (files(__package__) / "foodkeeper.csv").read_text(encoding="utf-8").splitlines()
    return [_food(row) for row in csv.DictReader(lines)]


def _food(row: dict[str, str]) -> _Food:
    label = f"{row['name']} ({row['detail']})" if row["detail"] else row["name"]
    words = set(words_of(label))
    return _Food(
        label=label if len(label) < 50 else row["name"],
        category="canned" if row["category"] == "dry" and words & _TINNED else row["category"],
        names=[set(words_of(name)) for name in re.split(r", | or | and |/", row["name"])],
        words=words,
        days={keeps: int(row[keeps]) for keeps in Keeping if row[keeps]},
    )
