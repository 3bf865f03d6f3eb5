from django.db import models
from django.urls import reverse

from handbell.core.models import Account, Person


class StaffInvitation(models.Model):
    """A place on the staff that waits to be taken. Only a digest of its link is kept."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="staff_invitation")
    email = models.EmailField(unique=True)
    role = models.CharField(max_length=12, choices=Account.Role)
    sees_donors = models.BooleanField()
    digest = models.CharField(max_length=64, unique=True)
    sender = models.ForeignKey(Account, models.CASCADE, null=True, related_name="invitations")
    expires_at = models.DateTimeField()  # In real time, even in practice.

    def __str__(self) -> str:
        return self.email

    def get_absolute_url(self) -> str:
        return reverse("staff")
