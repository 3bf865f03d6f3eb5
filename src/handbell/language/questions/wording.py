"""A question without its trimmings, and in English, since that is all that the sentence model knows."""

import re
from functools import cache, lru_cache

from handbell.language.questions import pack
from handbell.language.text import fold, phrases

LONGEST = 1000
MOST_QUESTIONS = 3

_MANNERS = phrases(r"""
    ^(hi|hello|hey|hiya|dear \w+|good (morning|afternoon|evening))( there| all| everyone| folks| team)?
    ^(and|also|oh|so|but|ok|um+|well)(?= )
    (i|we) (was|were|am|are) (just )?(wondering|curious)( if| whether)?|just wondering( if)?
    (i )?(just )?(wanted|want|would like|need) to (know|ask|check|find out)( if| whether)?
    (can|could) you (please )?(tell|let) (me|us)( know)?( if| whether)?|do you know( if| whether)?
    (i have a |one more |another )?quick question|sorry to (bother|trouble) you|excuse me
    (many )?(thanks|thank you)( so much| very much| a lot| in advance)?|please|by any chance
""")
_SHORTHAND = {
    "r": "are",
    "ur": "your",
    "wat": "what",
    "wen": "when",
    "n": "and",
    "abt": "about",
    "hrs": "hours",
    "whats": "what is",
    "wheres": "where is",
    "whens": "when is",
    "theres": "there is",
    "guys": "",
    "tmrw": "tomorrow",
    "tmr": "tomorrow",
    "appt": "appointment",
    "yr": "year",
    "xmas": "christmas",
}
_SHORTENED = re.compile(r"\b(what|where|when|who|how|there|she|he) s\b")
_I_WOULD = re.compile(r"\bid(?= (?:like|love|rather)\b)")
_PRONOUN = phrases("it|that|they|them|those")
_ASKING = phrases(r"""
    (^|, )(and )?(what|when|where|who|which|why|how|is|are|do|does|can|could|may|will|would|should|any)
    (i|we) (would (like|love)|want|need) to|rsvp
""")
_FILLER = frozenset(
    {"com", "still", "possib", "allow", "alrigh", "how", "much", "help", "anyon", "right", "idea"}
)
_SMALL_WORDS = frozenset(
    """a about all also am an and any anything are as at be been but by can could did do does for from get go
    going got had has have he her here him his how i if in is it just like me my need no not of ok on one or our
    s she should so some something that the their them there these they this to too up us want was we were
    what when where which who will with would yes you your""".split()  # noqa: SIM905
)


@lru_cache(maxsize=4096)
def gist(text: str) -> str:
    """What is asked, in plain lower-case English."""
    words = fold(text[:LONGEST].replace("¿", ""))
    if language_of(text) == "es":
        words = _spanish_phrases().sub(lambda found: _glossary()[found[0]], words)
    words = " ".join(_SHORTHAND.get(word, word) for word in words.split())
    words = _I_WOULD.sub("i would", _SHORTENED.sub(r"\1 is", words))
    return _tidy(_MANNERS.sub("", words)) or _tidy(words)


def _tidy(words: str) -> str:
    return re.sub(r"(?: ?[,?])+", ",", " ".join(words.split())).strip(", ")


def stems(words: str) -> frozenset[str]:
    """The words of a gist that carry its meaning, cut short so that "parking" meets "park"."""
    telling = (word for word in re.findall(r"[a-z]+", words) if word not in _SMALL_WORDS)
    return frozenset(re.sub(r"(?<=\w{3})(?:ing|e?d|e?s|e)$", "", word)[:6] for word in telling)


def language_of(text: str) -> str:
    """ "en" or "es", or nothing if the words could be either."""
    words = set(fold(text[:LONGEST]).split())
    english, spanish = _vocabularies()
    lead = len(words & spanish) + ("¿" in text) - len(words & english)
    return "es" if lead > 0 else "en" if lead < 0 else ""


def sentences(text: str) -> list[str]:
    return [each for each in re.split(r"(?<=[.!?;])\s+|\n\s*\n", text.strip()) if each]


def core_of(text: str) -> str:
    """The one sentence that asks, out of a message that also says other things."""
    asking = [each for each in sentences(text[:LONGEST]) if each.endswith("?") and _stands_alone(each)]
    return asking[0] if len(asking) == 1 else text


def questions_in(text: str) -> list[str]:
    """Each question with whatever leads up to it. A bare "Is that OK?" stays with the one before."""
    found: list[str] = []
    for piece in re.split(r"(?<=\?)\s+", text.strip()):
        if found and not (piece.endswith("?") and _stands_alone(piece) and _stands_alone(found[-1])):
            found[-1] += f" {piece}"
        else:
            found.append(piece)
    return found if len(found) <= MOST_QUESTIONS else [text]


def _stands_alone(question: str) -> bool:
    return bool(stems(gist(question)) - _FILLER) and not leans_back(question)


def leans_back(text: str) -> bool:
    """Whether it makes sense only after another question, as "How much is it?" does."""
    words = gist(text)
    return bool(_PRONOUN.search(words)) and len(stems(words)) <= 1


def is_question(text: str) -> bool:
    return "?" in text or any(_ASKING.search(gist(each)) for each in sentences(text[:LONGEST]))


@cache
def _vocabularies() -> tuple[set[str], set[str]]:
    """The words that are only English, and those that are only Spanish."""
    topics = pack.topics().values()
    english = set(fold(" ".join(line for topic in topics for line in topic.english)).split())
    spanish = set(fold(" ".join(line for topic in topics for line in topic.spanish)).split())
    spanish.update(*map(str.split, _glossary()))
    return english - spanish, spanish - english


@cache
def _glossary() -> dict[str, str]:
    lines = (pack.EXAMPLES / "spanish.txt").read_text(encoding="utf-8").splitlines()
    entries = (line.split(" =") for line in lines if " =" in line)
    return {fold(word): english.strip() for spanish, english in entries for word in spanish.split(",")}


@cache
def _spanish_phrases() -> re.Pattern[str]:
    return phrases("\n".join(sorted(_glossary(), key=len, reverse=True)))
