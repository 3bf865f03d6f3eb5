from handbell.areas.pantry.models.items import Barcode, Item, Pack, Storage
from handbell.areas.pantry.models.lots import Lot, Movement, Recall, SetAside
from handbell.areas.pantry.models.stockroom import Stockroom

__all__ = [
    "Barcode",
    "Item",
    "Lot",
    "Movement",
    "Pack",
    "Recall",
    "SetAside",
    "Stockroom",
    "Storage",
]
