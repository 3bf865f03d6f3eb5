from ninja import Router

from handbell.areas.desk.events import api as events

router = Router(tags=["Front desk"])
router.add_router("", events.router)
