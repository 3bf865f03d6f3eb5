from datetime import date

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import get_language

from handbell.core.models import Person
from handbell.core.models.people import new_token

LONGEST_WORDING, LONGEST_ANSWER = 300, 2000
WEB = "web"


class SavedAnswerQuerySet(models.QuerySet["SavedAnswer"]):
    def current_on(self, day: date) -> "SavedAnswerQuerySet":
        return self.filter(Q(ends_on=None) | Q(ends_on__gte=day))


class SavedAnswer(models.Model):
    """The organization's own words, which the desk gives as they stand. Its question is public too."""

    question = models.CharField(max_length=LONGEST_WORDING)
    text = models.TextField()
    spanish_question = models.CharField(max_length=LONGEST_WORDING, blank=True)
    spanish_text = models.TextField(blank=True)
    ends_on = models.DateField(null=True, blank=True)  # The last day on which it is given.

    objects = SavedAnswerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.question

    def get_absolute_url(self) -> str:
        return reverse("desk-answer", args=[self.pk])

    @property
    def heading(self) -> str:
        """In the active language, if it has been written in that."""
        return (get_language() == "es" and self.spanish_question) or self.question

    @property
    def said(self) -> str:
        return (get_language() == "es" and self.spanish_text) or self.text


class Wording(models.Model):
    """Another way of asking for an answer, which a coordinator has confirmed."""

    answer = models.ForeignKey(SavedAnswer, models.CASCADE, related_name="wordings")
    text = models.TextField()

    def __str__(self) -> str:
        return self.text


class Chat(models.Model):
    """One visit to the public page, or all that one address has lately asked."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
    channel = models.CharField(max_length=10, default=WEB)
    sender = models.CharField(
        max_length=40, db_index=True
    )  # A keyed hash of their mailbox, number or network.
    address = models.CharField(max_length=254, blank=True)  # Where replies go. On the web, only once proven.
    unproven_address = models.CharField(max_length=254, blank=True)
    proof = models.CharField(max_length=40, unique=True, default=new_token)
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="chats")
    language = models.CharField(max_length=8, default="en")
    rsvp = models.JSONField(default=dict)  # What is known so far of one being made.

    def __str__(self) -> str:
        return "a conversation at the front desk"

    @property
    def path(self) -> str:
        return reverse("chat", args=[self.token])


class Referral(models.Model):
    """One question for a person to answer, however many have asked it."""

    opened_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, db_index=True)
    reply = models.TextField(blank=True)
    saved = models.ForeignKey(SavedAnswer, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return "a question at the front desk"

    def get_absolute_url(self) -> str:
        return reverse("desk-referral", args=[self.pk])

    @property
    def key(self) -> str:
        return f"desk:{self.pk}"


class Question(models.Model):
    """One thing said to the desk, and what the desk said back."""

    class Outcome(models.TextChoices):
        ANSWERED = "answered", "Answered alone"
        OFFERED = "offered", "Offered the nearest"
        PASSED = "passed", "Passed to a person"
        ALARM = "alarm", "Possible danger"
        RSVP = "rsvp", "Making an RSVP"
        CHAT = "chat", "Small talk"
        REFUSED = "refused", "Turned away"

    REAL = (Outcome.ANSWERED, Outcome.OFFERED, Outcome.PASSED)

    class Source(models.TextChoices):
        SAVED = "saved", "A saved answer"
        PICKED = "picked", "A saved answer that they picked"
        MODEL = "model", "A saved answer that the model picked"
        HOURS = "hours", "Opening hours"
        EVENT = "event", "An event"
        PAGE = "page", "A link to a page"

    chat = models.ForeignKey(Chat, models.SET_NULL, null=True, related_name="questions")
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="desk_questions")
    channel = models.CharField(max_length=10)
    words = models.TextField()
    topic = models.CharField(max_length=30, blank=True)
    asked_at = models.DateTimeField(db_index=True)

    outcome = models.CharField(max_length=10, choices=Outcome)
    source = models.CharField(max_length=10, choices=Source, blank=True)
    heading = models.TextField(blank=True)
    reply = models.TextField(blank=True)
    link = models.CharField(max_length=200, blank=True)
    link_label = models.CharField(max_length=120, blank=True)
    offers = models.JSONField(default=list)
    answer = models.ForeignKey(SavedAnswer, models.SET_NULL, null=True, related_name="uses")
    event = models.ForeignKey("desk.Event", models.SET_NULL, null=True, related_name="+")
    referral = models.ForeignKey(Referral, models.SET_NULL, null=True, related_name="questions")
    to_confirm = models.BooleanField(default=False, db_index=True)  # A coordinator may make it a Wording.

    def __str__(self) -> str:
        return self.words or "(The words are no longer kept.)"

    @property
    def came_by(self) -> str:
        return {WEB: "on the web", "sms": "by text", "whatsapp": "by WhatsApp"}.get(self.channel, "by email")


class Signpost(models.Model):
    """A page of the organization's own site, to which the desk leads those who ask about one thing."""

    class Wish(models.TextChoices):
        VOLUNTEER = "volunteer", "Volunteering"
        GIVE_MONEY = "give_money", "Giving money"
        GIVE_GOODS = "give_goods", "Giving food or goods"
        GET_HELP = "get_help", "Getting food or help"

    wish = models.CharField(max_length=20, choices=Wish, unique=True)
    url = models.URLField()

    def __str__(self) -> str:
        return self.url
