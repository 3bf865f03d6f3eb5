from django.urls import path

from handbell.areas.pantry.stock.views import asides, doors, items, recalls, shelves

urlpatterns = [
    path("pantry", shelves.stock, name="stock"),
    *(path(f"pantry/{page}", doors.from_the_office, {"page": page}, name=page) for page in doors.PAGES),
    path("pantry/low", shelves.low, name="low"),
    path("pantry/history", shelves.history, name="history"),
    path("pantry/history/<id:pk>/undo", shelves.undo, name="history-undo"),
    path("pantry/places", shelves.places, name="places"),
    path("pantry/places/new", shelves.place, name="place-new"),
    path("pantry/places/<id:pk>", shelves.place, name="place"),
    path("pantry/items/<id:pk>", items.item, name="item"),
    path("pantry/items/<id:pk>/edit", items.edit, name="item-edit"),
    path("pantry/items/<id:pk>/correct", items.correct, name="item-correct"),
    path("pantry/items/<id:pk>/set-aside", items.set_aside, name="item-set-aside"),
    path("pantry/barcodes/<id:pk>/forget", items.forget_barcode, name="barcode-forget"),
    path("pantry/lots/<id:pk>", items.lot, name="lot"),
    path("pantry/lots/<id:pk>/edit", items.relabel, name="lot-edit"),
    path("pantry/lots/<id:pk>/count", items.count_lot, name="lot-count"),
    path("pantry/lots/<id:pk>/throw-away", items.throw_away, name="lot-throw-away"),
    path("pantry/set-aside", asides.overview, name="asides"),
    path("pantry/set-aside/<id:pk>", asides.settle, name="aside"),
    path("pantry/recalls", recalls.overview, name="recalls"),
    path("pantry/recalls/new", recalls.new, name="recall-new"),
    path("pantry/recalls/<id:pk>", recalls.recall, name="recall"),
    path("pantry/stockroom", doors.poster, name="poster"),
    path("stockroom/<slug:token>/<slug:page>", doors.by_the_link, name="stockroom"),
    path("needs", doors.needs, name="needs"),
]
