from handbell.core.models.accounts import Account, ApiToken
from handbell.core.models.arrivals import Arrival
from handbell.core.models.asks import Ask
from handbell.core.models.closures import Closure
from handbell.core.models.decisions import Decision
from handbell.core.models.due import Due
from handbell.core.models.messages import Message
from handbell.core.models.organization import Logo, Organization, forget_organization, organization
from handbell.core.models.people import Away, Channel, ContactPoint, Holding, Person, Signature, Signup, Skill
from handbell.core.models.trail import Entry, Mention

__all__ = [
    "Account",
    "ApiToken",
    "Arrival",
    "Ask",
    "Away",
    "Channel",
    "Closure",
    "ContactPoint",
    "Decision",
    "Due",
    "Entry",
    "Holding",
    "Logo",
    "Mention",
    "Message",
    "Organization",
    "Person",
    "Signature",
    "Signup",
    "Skill",
    "forget_organization",
    "organization",
]
