from ninja import Router

from handbell.areas.desk.events import api as events
from handbell.areas.desk.questions import api as questions

router = Router(tags=["Front desk"])
router.add_router("", questions.router)
router.add_router("", events.router)
