from handbell.areas.desk.events import urls as events
from handbell.areas.desk.questions import urls as questions

urlpatterns = [*questions.urlpatterns, *events.urlpatterns]
