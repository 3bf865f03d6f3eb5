from handbell.areas.desk.models.events import Event, News, Rsvp, RsvpRequest
from handbell.areas.desk.models.hours import Opening

__all__ = ["Event", "News", "Opening", "Rsvp", "RsvpRequest"]
