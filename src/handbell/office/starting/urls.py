from django.urls import path

from handbell.office.starting import views

urlpatterns = [
    path("start", views.start, name="start"),
    path("start/volunteer", views.volunteer, name="start-volunteer"),
    path("start/hide", views.hide, name="start-hide"),
    path("settings/areas", views.areas, name="settings-areas"),
]
