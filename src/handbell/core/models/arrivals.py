from django.db import models
from django.db.models import Q

from handbell.core.models.messages import Message


class Arrival(models.Model):
    """What is known of a received Message, and what was done with it. One with no route is still to be read."""

    class Route(models.TextChoices):
        AUTOMATIC = "automatic", "Sent by a machine"
        KEYWORD = "keyword", "An instruction"
        EMERGENCY = "emergency", "A possible emergency"
        DECISION = "decision", "An answer to a decision"
        ANSWER = "answer", "Taken as an answer"
        ASKED_BACK = "asked back", "Asked what they meant"
        AREA = "area", "Dealt with"
        NOTED = "noted", "Needed no answer"
        PERSON = "person", "Passed to a coordinator"

    message = models.OneToOneField(Message, models.CASCADE, related_name="arrival")
    key = models.CharField(max_length=64, unique=True)  # The same however often it is handed over.
    answers = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="replies")
    words = models.TextField(blank=True)  # The sender's own.
    text = models.TextField(blank=True)  # With its quotes and signature.
    automatic = models.JSONField(null=True)
    problem = models.TextField(blank=True)  # Why a person must read it.
    forged = models.BooleanField(default=False)  # It failed its mail service's checks of the From line.
    original = models.BinaryField(default=b"")  # The raw mail, where the text does not hold all of it.
    media_id = models.CharField(
        max_length=120, blank=True, default=""
    )  # Finds a text's files at its provider.

    route = models.CharField(max_length=12, choices=Route, blank=True)
    response = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="causes")
    topics = models.JSONField(default=list)  # What it was, or may be, about.
    said_yes = models.BooleanField(null=True)
    second_reading = models.CharField(max_length=10, blank=True)  # A model's, where the rules had none.
    corrected = models.BooleanField(default=False)  # A coordinator supplied `said_yes`.
    pending_choice = models.PositiveIntegerField(null=True)  # An option's number, to be confirmed.

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=Q(route=""), name="arrivals_unread"),
            models.Index(fields=["id"], condition=Q(corrected=True), name="arrivals_corrected"),
        ]

    def __str__(self) -> str:
        return f"the message from {self.sender}"

    @property
    def outcome(self) -> str:
        if self.route == self.Route.ANSWER and self.said_yes is not None:
            return "Taken as a yes" if self.said_yes else "Taken as a no"
        return self.get_route_display() or "Not read yet"

    @property
    def has_files(self) -> bool:
        return bool(self.media_id or self.original)

    @property
    def sender(self) -> str:
        return str(self.message.person or self.message.address or "an unknown sender")
