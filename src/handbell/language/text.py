"""One plain spelling of a message, so that each rule is written once."""

import re
import unicodedata
from collections.abc import Callable
from typing import cast

from django.utils.functional import SimpleLazyObject

_SYMBOLS = {
    "👍👌✅✔☑🙋🫡": " yes ",
    "👎❌🚫🙅✖": " no ",
    "🤔🤷🤞🙄😒🙃❓❔¿": " ? ",
    "’‘`´ʼ": "'",
}
_TRANSLATION = {ord(symbol): word for symbols, word in _SYMBOLS.items() for symbol in symbols}

_SPELLINGS = {
    "can not": "can't cant cannot cnt",
    "will not": "won't wont shan't",
    "do not": "don't dont",
    "does not": "doesn't doesnt",
    "did not": "didn't didnt",
    "is not": "isn't isnt ain't aint",
    "could not": "couldn't couldnt",
    "would not": "wouldn't wouldnt",
    "have not": "haven't havent",
    "i am": "i'm im",
    "i have": "i've ive",
    "it is": "it's",
    "that is": "that's thats",
    "that will": "thatll",
    "let us": "let's lets",
    "going to": "gonna",
    "got to": "gotta",
    "want to": "wanna",
    "you": "u y'all yall",
    "see": "c",
    "be": "b",
    "please": "pls plz",
    "thanks": "thx thanx ty tks thnx",
    "sorry": "sry srry soz",
    "ok": "okay okey okie k kk okk oki",
    "yes": "yess yeah yea yeh yah yep yepp yeppers yup yupp yas yessir aye",
    "no": "nope nop nah naw noo",
    "no problem": "np",
    "definitely": "def",
    "que": "q",
}
_STANDARD = {variant: word for word, variants in _SPELLINGS.items() for variant in variants.split()}
_ENDINGS = {"n't": " not", "'ll": " will", "'re": " are", "'ve": " have", "'d": " would", "'s": " s"}

_TOKEN = re.compile(r"\d+(?:[:/]\d+)?|[^\W\d_]+(?:'[a-z]+)?|[?]|[.,;:!\n…—–()]| - ")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_I_WILL = re.compile(r"\bill(?= (?:be?|do|come|take|see|try|let|have|pass|make|get|check|bring|go|help)\b)")


def fold(text: str) -> str:
    """Lower-case words without accents or contractions, one space apart.

    Every pause becomes "," and a question mark stays. "Sí" becomes "sii", since "si" can mean "if".
    """
    text = unicodedata.normalize("NFKC", text.translate(_TRANSLATION)).casefold()
    text = re.sub(r"\bs[íì]+\b|\bsii+\b", "sii", text)
    text = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    text = _I_WILL.sub("i will", _STRETCHED.sub(r"\1", text))
    spelled = " ".join(_spell(token) for token in _TOKEN.findall(text))
    return re.sub(r",(?: ,)+", ",", spelled).strip(", ")


def _spell(token: str) -> str:
    if token in _STANDARD:
        return _STANDARD[token]
    for ending, word in _ENDINGS.items():
        if token.endswith(ending):
            return token.removesuffix(ending) + word
    return token if token[0].isalnum() or token == "?" else ","


def phrases(lines: str) -> re.Pattern[str]:
    """A pattern for folded text that matches whole words by any of these lines.

    Each line is a regular expression whose brackets only group, or a comment that starts with "#".
    """
    choices = "|".join(line for line in map(str.strip, lines.splitlines()) if line and line[0] != "#")
    uncaptured = re.sub(r"\((?!\?)", "(?:", choices)
    return compiled_late(lambda: rf"(?<!\w)(?:{uncaptured})(?!\w)")


def compiled_late(source: Callable[[], str]) -> re.Pattern[str]:
    """A pattern that is compiled when first used, so that a command which reads no text starts sooner."""
    return cast(re.Pattern[str], SimpleLazyObject(lambda: re.compile(source())))
