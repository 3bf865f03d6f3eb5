from django.db import models
from django.urls import reverse

from handbell.core.figures import Period
from handbell.office.reports import dates


class OfSomeDates(models.Model):
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return dates.name(self.period)

    @property
    def period(self) -> Period:
        return Period(self.first_day, self.last_day)


class Summary(OfSomeDates):
    """A few sentences at the head of a report."""

    text = models.TextField(blank=True)
    by_model = models.BooleanField(default=False)
    figures = models.TextField()  # Those about which it was written.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first_day", "last_day"], name="one_summary_a_period")]


class Issued(OfSomeDates):
    """A report as it stood when it was issued. Its files never change."""

    issued_at = models.DateTimeField()
    files = models.JSONField()  # For each extension, the name in storage and the SHA-256 of the content.

    def get_absolute_url(self) -> str:
        return reverse("issued-file", args=[self.pk, "html"])


class Digest(models.Model):
    """The digest of the week that begins on this Monday has been dealt with."""

    monday = models.DateField(unique=True)
