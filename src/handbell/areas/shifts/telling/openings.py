"""The opening words that an organization may change."""

from django.utils.translation import gettext_lazy as _

from handbell.core.phrases import Phrase

INVITATION = Phrase("invitation", "Invitation", _("We could use your help on this shift. Can you come?"))
INVITATIONS = Phrase(
    "invitations",
    "Invitation to several shifts",
    _("We could use your help on these shifts. Take one, some or all of them."),
)
CONFIRMATION = Phrase("confirmation", "Confirmation", _("Thank you! You're on the list."))
REMINDER = Phrase("reminder", "Reminder", _("We're looking forward to seeing you."))
