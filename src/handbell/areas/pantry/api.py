from ninja import Router

from handbell.areas.pantry.stock.api import router as stock

router = Router(tags=["Pantry"])
router.add_router("", stock)
