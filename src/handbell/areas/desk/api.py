from ninja import Router

router = Router(tags=["Front desk"])
