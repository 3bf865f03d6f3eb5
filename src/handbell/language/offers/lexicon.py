"""The word lists beside this file, loaded when first needed."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from handbell.language.text import fold, phrases

LONGEST_NAME = 4

_IRREGULAR = {"loaves": "loaf", "scarves": "scarf", "knives": "knife", "lapices": "lapiz", "nueces": "nuez"}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"))
_INFLECTIONS = (("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"), ("er", ""), ("ly", ""))


@cache
def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def singulars(word: str) -> Iterator[str]:
    """The word, and whatever it could be the plural of."""
    yield _IRREGULAR.get(word, word)
    yield from _without(word, _PLURALS)


def _without(word: str, endings: Sequence[tuple[str, str]]) -> Iterator[str]:
    for ending, root_ending in endings:
        if word.endswith(ending) and len(word) > len(ending) + 1:
            yield word.removesuffix(ending) + root_ending


@cache
def _goods() -> dict[str, str]:
    return {fold(name): kind for kind, names in _load("goods").items() for name in names.split(",")}


def kind_of(words: Sequence[str]) -> str | None:
    """The list in which these words are one name. In Spanish it is the first word that takes the plural."""
    spellings = [[*words[:-1], last] for last in singulars(words[-1])]
    spellings += [[first, *rest] for first in singulars(words[0]) for _, *rest in spellings if rest]
    kind = next(filter(None, (_goods().get(" ".join(spelling)) for spelling in spellings)), None)
    return kind or (_misspelt(words[0]) if len(words) == 1 else None)


@lru_cache(maxsize=1000)
def _misspelt(word: str) -> str | None:
    """As in "vegtables". A short word, or one such as "pickled", is too near to other words."""
    if len(word) < 6 or word.endswith(("ed", "ing", "y")) or is_plain(word):
        return None
    alike = [name for name in _goods() if name[0] == word[0]]
    close = get_close_matches(word.removesuffix("s"), alike, n=1, cutoff=0.88)
    return _goods()[close[0]] if close else None


@cache
def _plain_words() -> frozenset[str]:
    return frozenset(word for words in _load("plain").values() for word in words.split())


def is_plain(word: str) -> bool:
    roots = [*singulars(word), *_without(word, _INFLECTIONS)]
    undoubled = [root[:-1] for root in roots[1:] if root[-1] == root[-2]]
    return not word[0].isalpha() or not _plain_words().isdisjoint(roots + undoubled)


@cache
def cue(name: str) -> re.Pattern[str]:
    return phrases(_load("cues")[name])


@cache
def harmless(name: str) -> re.Pattern[str]:
    return phrases(_load("risks")[name])


@cache
def warnings(scope: str) -> dict[str, re.Pattern[str]]:
    """For each risk, the words that hint at it with goods of this scope."""
    tables = {risk: table for risk, table in _load("risks").items() if isinstance(table, dict)}
    return {risk: phrases(table[scope]) for risk, table in tables.items() if scope in table}
