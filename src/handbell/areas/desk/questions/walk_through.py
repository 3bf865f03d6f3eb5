"""The set-up walk: the commonest questions first, with the organization writing each answer."""

from datetime import datetime

from handbell.areas.desk.models import Opening
from handbell.areas.desk.questions import reading
from handbell.language.questions import pack
from handbell.language.questions.pack import Topic

COMMONEST = (
    *(
        "address",
        "hours",
        "parking",
        "transit",
        "access",
        "contact",
        "cost",
        "eligibility",
        "id",
        "appointment",
    ),
    *(
        "get_food",
        "how_often",
        "delivery",
        "languages",
        "volunteer_age",
        "volunteer_groups",
        "volunteer_wear",
    ),
    *("service_hours", "give_money", "receipt", "give_food", "drop_off", "give_clothes", "weather"),
)


def next_step(after: str, now: datetime) -> Topic | None:
    """The next of them that the desk can't answer yet."""
    ahead = COMMONEST[COMMONEST.index(after) + 1 :] if after in COMMONEST else COMMONEST
    topics = (pack.topics()[name] for name in ahead if name != "hours" or not Opening.objects.exists())
    return next((topic for topic in topics if not reading.match(topic.title, now).sure), None)
