from django.urls import path

from handbell.areas.desk.questions.views import answers, public, waiting

urlpatterns = [
    path("desk", waiting.overview, name="desk"),
    path("desk/waiting/<id:pk>", waiting.referral_page, name="desk-referral"),
    path("desk/questions/<id:pk>/confirm", waiting.confirm, name="desk-confirm"),
    path("desk/answers", answers.listing, name="desk-answers"),
    path("desk/answers/new", answers.answer_page, name="desk-answer-new"),
    path("desk/answers/start", answers.walk, name="desk-walk"),
    path("desk/answers/<id:pk>", answers.answer_page, name="desk-answer"),
    path("desk/answers/<id:pk>/remove", answers.remove, name="desk-answer-remove"),
    path("settings/desk", answers.desk_settings, name="desk-settings"),
    path("questions", public.talk, name="chat"),
    path("questions/<str:token>", public.talk, name="chat"),
    path("questions/email/<str:token>", public.prove, name="chat-proof"),
    path("widget", public.talk, {"widget": True}, name="widget"),
    path("widget/<str:token>", public.talk, {"widget": True}, name="widget"),
]
