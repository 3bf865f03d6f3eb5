"""One and many, for the names of units and items."""

import re

from handbell.sheets.text import plain

_PLURALS = {"loaf": "loaves", "half": "halves", "scarf": "scarves", "dozen": "dozen"}
_PLURALS |= {noun: f"{noun}s" for noun in ("brownie", "cookie", "pie", "smoothie", "veggie", "shoe")}
_SINGULARS = {many: one for one, many in _PLURALS.items()}


def singular(noun: str) -> str:
    if noun in _SINGULARS:
        return _SINGULARS[noun]
    return re.sub(r"(?<=[cs]h|ss|.[xo])es$|(?<=\w[^su])s$", "", re.sub(r"ies$", "y", noun))


def plural(noun: str) -> str:
    if noun in _PLURALS:
        return _PLURALS[noun]
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"([cs]h|[sx])$", r"\1e", noun)) + "s"


def words_of(name: str) -> list[str]:
    return [singular(word) for word in re.findall(r"\w+%?", plain(name))]


def key_of(name: str) -> str:
    """What "Apples", "apple" and "APPLES." have in common."""
    return " ".join(words_of(name)) or name
