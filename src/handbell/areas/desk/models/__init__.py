from handbell.areas.desk.models.events import Event, News, Rsvp, RsvpRequest
from handbell.areas.desk.models.hours import Opening
from handbell.areas.desk.models.questions import Chat, Question, Referral, SavedAnswer, Signpost, Wording

__all__ = [
    "Chat",
    "Event",
    "News",
    "Opening",
    "Question",
    "Referral",
    "Rsvp",
    "RsvpRequest",
    "SavedAnswer",
    "Signpost",
    "Wording",
]
