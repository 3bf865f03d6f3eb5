from handbell.areas.pantry.models.items import Barcode, Item, Pack, Storage
from handbell.areas.pantry.models.lots import Lot, Movement, Recall, SetAside
from handbell.areas.pantry.models.offers import Batch, Offer, Pickup, Placement
from handbell.areas.pantry.models.partners import Partner, Policy
from handbell.areas.pantry.models.stockroom import Stockroom

__all__ = [
    "Barcode",
    "Batch",
    "Item",
    "Lot",
    "Movement",
    "Offer",
    "Pack",
    "Partner",
    "Pickup",
    "Placement",
    "Policy",
    "Recall",
    "SetAside",
    "Stockroom",
    "Storage",
]
