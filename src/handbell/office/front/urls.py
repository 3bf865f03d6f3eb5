from django.urls import path

from handbell.office.front import views, wording

urlpatterns = [
    path("welcome", views.welcome, name="welcome"),
    path("look/<slug:mark>.png", views.logo, name="logo"),
    path("look/<slug:digits>.css", views.style_sheet, name="colour"),
    path("settings/public-page", views.look_settings, name="settings-look"),
    path("settings/wording", wording.wording_settings, name="settings-wording"),
    path("settings/wording/<slug:name>", wording.wording_settings, name="settings-wording"),
]
