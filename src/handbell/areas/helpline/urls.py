from django.urls import path

from handbell.areas.helpline.views import coordinator, helper, requester

urlpatterns = [
    path("help", requester.ask, name="help"),
    path("help/<str:token>", requester.status, name="help-request"),
    path("help/<str:token>/<str:proof>", requester.confirm, name="help-confirm"),
    path("helping/<str:token>", helper.conversation, name="helping"),
    path("helping/<str:token>/photos/<id:photo_id>", helper.photo, name="helping-photo"),
    path("helpline", coordinator.overview, name="helpline"),
    path("helpline/<id:pk>", coordinator.request_page, name="helpline-request"),
    path("helpline/<id:pk>/photos/<id:photo_id>", coordinator.photo, name="helpline-photo"),
    path("helpline/helpers", coordinator.helpers, name="helpline-helpers"),
    path("helpline/helpers/new", coordinator.vet, name="helpline-helper-add"),
    path("helpline/helpers/<id:pk>", coordinator.vet, name="helpline-helper"),
    path("helpline/helpers/<id:pk>/remove", coordinator.dismiss, name="helpline-helper-remove"),
    path("settings/helpline", coordinator.settings, name="helpline-settings"),
]
