"""Staff who have joined, and a sign-in provider on loopback."""

import base64
import hashlib
import time
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.contrib.auth.hashers import make_password
from django.test import Client

from handbell.core.access import Actor
from handbell.office.staff import joining
from handbell.office.staff.models import StaffInvitation
from handbell.office.staff.positions import Position
from tests.support.stand_ins import StandIn

PASSWORD = "three ripe quinces"


def invite(office, name, role, *, donors=False, **acting):
    email = f"{name.split()[0].lower()}@example.org"
    return joining.invite(name=name, email=email, position=Position(role, donors), **office.acting | acting)


def hire(office, name, role, *, donors=False):
    invitation = StaffInvitation.objects.get(person=invite(office, name, role, donors=donors).person)
    return joining.accept(invitation=invitation, password_hash=make_password(PASSWORD), **office.acting)


def acting_as(account, office):
    return {"by": Actor.signed_in(account), "now": office.now}


def signed_in(account):
    client = Client()
    client.force_login(account)
    return client


def is_signed_in(client):
    return client.get("/account").status_code == 200


def code_for(secret, ahead=0):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30 + ahead))


class Provider(StandIn):
    """OpenID Connect's code flow with PKCE. It vouches for whoever `claims` describes."""

    CLIENT, SECRET = "handbell", "the client's secret"

    def __init__(self):
        super().__init__()
        self.claims, self.asked = {}, {}

    def approve(self, address):
        """Where the browser is sent back to."""
        self.asked = dict(parse_qsl(urlsplit(address).query))
        return f"{self.asked['redirect_uri']}?{urlencode({'code': 'once', 'state': self.asked['state']})}"

    def answer(self, call):
        return *self._answer(call), {"Content-Type": "application/json"}

    def _answer(self, call):
        if call.path == "/.well-known/openid-configuration":
            places = {
                f"{name}_endpoint": f"{self.url}/{name}" for name in ("authorization", "token", "userinfo")
            }
            return 200, {"issuer": self.url, "jwks_uri": f"{self.url}/keys", **places}
        if call.path == "/token" and self._is_proven(call.form):
            claims = {"iss": self.url, "aud": self.CLIENT, "sub": "1", "exp": time.time() + 60} | self.claims
            return 200, {
                "access_token": "key",
                "token_type": "Bearer",
                "id_token": jwt.encode(claims, jwt.PyJWK({"kty": "oct", "k": "k" * 44, "alg": "HS256"})),
            }
        if call.path == "/userinfo" and call.headers["Authorization"] == "Bearer key":
            return 200, {"sub": "1"} | self.claims
        return 400, {"error": "invalid_request"}

    def _is_proven(self, form):
        challenge = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        return (
            form["client_secret"] == self.SECRET
            and challenge.decode().rstrip("=") == self.asked["code_challenge"]
        )
