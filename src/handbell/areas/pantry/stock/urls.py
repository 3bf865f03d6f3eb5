from django.urls import path

from handbell.areas.pantry.stock.views import shelves

urlpatterns = [
    path("pantry/", shelves.stock, name="stock"),
    path("pantry/items/<id:pk>/", shelves.stock, name="item"),
    path("pantry/lots/<id:pk>/", shelves.stock, name="lot"),
    path("pantry/recalls/<id:pk>/", shelves.stock, name="recall"),
]
