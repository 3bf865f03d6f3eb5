from django.urls import include, path

app_name = "pantry"

urlpatterns = [
    path("", include("handbell.areas.pantry.stock.urls")),
    path("", include("handbell.areas.pantry.placing.urls")),
]
