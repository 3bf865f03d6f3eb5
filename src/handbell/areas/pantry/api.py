from ninja import Router

from handbell.areas.pantry.placing.api import router as placing
from handbell.areas.pantry.stock.api import router as stock

router = Router(tags=["Pantry"])
router.add_router("", stock)
router.add_router("", placing)
