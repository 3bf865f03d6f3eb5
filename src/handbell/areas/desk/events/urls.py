from django.urls import path

from handbell.areas.desk.events.views import door, guests, planning, public
from handbell.areas.desk.hours.views import opening_hours

urlpatterns = [
    path("desk/hours", opening_hours, name="desk-hours"),
    path("desk/events", planning.listing, name="events"),
    path("desk/events/new", planning.post, name="event-new"),
    path("desk/events/<id:pk>", guests.event_page, name="event"),
    path("desk/events/<id:like>/copy", planning.post, name="event-copy"),
    path("desk/events/<id:pk>/change", planning.change, name="event-change"),
    path("desk/events/<id:pk>/cancel", planning.cancel, name="event-cancel"),
    path("desk/events/<id:pk>/write", planning.write, name="event-write"),
    path("desk/events/<id:pk>/poster", planning.poster, name="event-poster"),
    path("desk/events/<id:pk>/add", guests.add, name="event-add-guest"),
    path("desk/events/<id:pk>/door", door.door_list, name="event-door"),
    path("desk/events/parties/<id:pk>", guests.party, name="event-party"),
    path("events", public.listing, name="public-events"),
    path("events/<str:token>", public.event_page, name="public-event"),
    path("events/<str:token>/sent", public.sent, name="public-event-sent"),
    path("events/<str:token>/calendar.ics", public.calendar_file, name="public-event-calendar"),
    path("rsvp/<str:token>", public.own, name="rsvp"),
]
