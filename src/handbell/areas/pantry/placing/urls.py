from django.urls import path

from handbell.areas.pantry.offers import public
from handbell.areas.pantry.offers import views as offers
from handbell.areas.pantry.partners import views as partners
from handbell.areas.pantry.pickups import views as pickups

urlpatterns = [
    path("pantry/offers", offers.offer_list, name="offers"),
    path("pantry/offers/new", offers.add, name="offer-new"),
    path("pantry/offers/<id:pk>", offers.offer_page, name="offer"),
    path("pantry/offers/<id:pk>/judge", offers.judge, name="offer-judge"),
    path("pantry/offers/<id:pk>/handover", offers.rearrange, name="offer-handover"),
    path("pantry/offers/<id:pk>/goods", offers.edit_goods, name="offer-goods"),
    path("pantry/offers/<id:pk>/goods/<id:batch_id>", offers.edit_goods, name="offer-goods"),
    path("pantry/offers/<id:pk>/goods/<id:batch_id>/remove", offers.remove_goods, name="offer-goods-remove"),
    path("pantry/offers/<id:pk>/goods/<id:batch_id>/place", offers.place_by_hand, name="offer-place"),
    path("pantry/placements/<id:pk>/answer", offers.answer, name="placement-answer"),
    path("pantry/partners", partners.partner_list, name="partners"),
    path("pantry/partners/new", partners.edit, name="partner-new"),
    path("pantry/partners/<id:pk>", partners.partner_page, name="partner"),
    path("pantry/partners/<id:pk>/change", partners.edit, name="partner-edit"),
    path("pantry/partners/<id:pk>/link", partners.send_link, name="partner-link"),
    path("pantry/pickups", pickups.pickup_list, name="pickups"),
    path("pantry/pickups/sheet", pickups.sheet, name="pickup-sheet"),
    path("pantry/pickups/<id:pk>", pickups.pickup_page, name="pickup"),
    path("settings/pantry", partners.policy_page, name="policy"),
    path("offer", public.give, name="give"),
    path("offer/sent", public.give_sent, name="give-sent"),
    path("offer/<slug:token>", public.own_offer, name="offer-own"),
    path("partner/<slug:token>", partners.own_page, name="partner-own"),
    path("partner/<slug:token>/change", partners.own_terms, name="partner-terms"),
    path("partner/<slug:token>/pickups/<id:pk>", pickups.own_pickup, name="partner-pickup"),
]
