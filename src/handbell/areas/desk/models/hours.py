from django.db import models
from django.db.models import Q


class Opening(models.Model):
    """One stretch of a usual week in which the doors are open, by the organization's wall clock."""

    weekday = models.PositiveSmallIntegerField()  # Monday is 0.
    opens = models.TimeField()
    closes = models.TimeField()  # Not after `opens` means the next day.

    class Meta:
        ordering = ["weekday", "opens"]
        constraints = [models.CheckConstraint(condition=Q(weekday__lte=6), name="opening_on_a_weekday")]
