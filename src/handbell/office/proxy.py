"""Standing behind a proxy."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from handbell.core.models import organization
from handbell.office.middleware import Handler

MARK_HEADER, FORWARDED_HEADER = "X-Handbell", "X-Handbell-Forwarded"


def trust() -> dict[str, Any]:
    """Whom waitress believes about who is calling, and whether they came by HTTPS."""
    return {
        "trusted_proxy": "*" if settings.HANDBELL_PROXIES else "127.0.0.1",
        "trusted_proxy_count": int(settings.HANDBELL_PROXIES or 1),
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }


def know_our_address(respond: Handler) -> Handler:
    """A request for the public address came by it, even if the proxy has dropped its host and scheme.

    Browsers let no other site forge Host or Origin, and anyone else fools only themselves.
    """

    def handle(request: HttpRequest) -> HttpResponse:
        public = urlsplit(organization().public_url.lower().removesuffix(":443"))
        asked_for = (
            request.headers.get("Host") == public.netloc or request.headers.get("Origin") == public.geturl()
        )
        if public.netloc and asked_for:
            request.META["HTTP_HOST"] = public.netloc
            if public.scheme == "https":
                request.META["wsgi.url_scheme"] = "https"
        return respond(request)

    return handle


def mark() -> str:
    """Tells this install from whatever else may answer at an address."""
    return salted_hmac("mark", "", algorithm="sha256").hexdigest()[:12]


def how_it_came(request: HttpRequest) -> dict[str, str]:
    """Headers for the doctor. Waitress removes X-Forwarded-For unless it believes it."""
    return {MARK_HEADER: mark(), FORWARDED_HEADER: "yes" if "X-Forwarded-For" in request.headers else ""}
