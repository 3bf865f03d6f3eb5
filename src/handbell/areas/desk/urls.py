from handbell.areas.desk.events import urls as events

urlpatterns = [*events.urlpatterns]
