from django.urls import path

from handbell.areas.donors.views import donors, gifts, letters, papers, settings

urlpatterns = [
    path("donors", donors.donor_list, name="donors"),
    path("donors/<id:pk>", donors.donor_page, name="donor"),
    path("donors/<id:pk>/details", donors.describe, name="donor-details"),
    path("donors/<id:pk>/draft", letters.draft, name="donor-draft"),
    path("donors/<id:pk>/statement/<id:year>", papers.statement, name="donor-statement"),
    path("donors/statements/<id:year>", papers.statements, name="donor-statements"),
    path("donors/gifts", gifts.gift_list, name="gifts"),
    path("donors/gifts/new", gifts.enter, name="gift-new"),
    path("donors/gifts/<id:pk>", gifts.gift_page, name="gift"),
    path("donors/gifts/<id:pk>/edit", gifts.correct, name="gift-edit"),
    path("donors/gifts/<id:pk>/refund", gifts.refund, name="gift-refund"),
    path("donors/gifts/<id:pk>/count", gifts.count, name="gift-count"),
    path("donors/gifts/<id:pk>/receipt", papers.receipt, name="gift-receipt"),
    path("donors/letters", letters.letter_list, name="donor-letters"),
    path("donors/letters/<id:pk>", letters.letter_page, name="donor-letter"),
    path("donors/letters/<id:pk>/settle", letters.settle, name="donor-letter-settle"),
    path("donors/letters/<id:pk>/print", papers.letter, name="donor-letter-print"),
    path("settings/donors", settings.stewardship, name="donors-settings"),
    path("settings/donors/civicrm", settings.civicrm, name="donors-civicrm"),
]
