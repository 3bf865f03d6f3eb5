"""What a proxy passes on, played to the real waitress."""

import threading
from http.client import HTTPConnection

import pytest
from django.test import Client
from waitress.server import create_server

from handbell.core.limits import caller_of
from handbell.office import proxy

OURS = "https://volunteer.example.org"


def caller_seen(headers, source="127.0.0.1"):
    def application(environ, start):
        start("200 OK", [])
        return [f"{environ['wsgi.url_scheme']} {environ['REMOTE_ADDR']}".encode()]

    server = create_server(application, host="127.0.0.1", port=0, threads=1, **proxy.trust())
    threading.Thread(target=server.run, daemon=True).start()
    call = HTTPConnection("127.0.0.1", server.effective_port, source_address=(source, 0))
    try:
        call.request("GET", "/", headers=headers)
        return call.getresponse().read().decode()
    finally:
        call.close()
        server.trigger.pull_trigger(server.close)


@pytest.mark.parametrize(
    ("proxies", "source", "chain", "seen"),
    [
        ("", "127.0.0.1", "192.0.2.66, 203.0.113.5", "https 203.0.113.5"),
        ("", "127.0.0.2", "203.0.113.5", "http 127.0.0.2"),
        ("1", "127.0.0.2", "192.0.2.66, 203.0.113.5", "https 203.0.113.5"),
        ("3", "127.0.0.2", "192.0.2.66, 203.0.113.5, 198.51.100.1, 10.0.0.1", "https 203.0.113.5"),
    ],
)
def test_only_a_proxys_own_word_is_believed(settings, proxies, source, chain, seen):
    settings.HANDBELL_PROXIES = proxies
    assert caller_seen({"X-Forwarded-For": chain, "X-Forwarded-Proto": "https"}, source) == seen


def test_an_ipv6_line_is_one_caller(rf):
    def caller(address):
        seen = caller_seen({"X-Forwarded-For": address}).split()[1]
        return caller_of(rf.get("/", REMOTE_ADDR=seen))

    assert caller("2001:db8:0:1::1") == caller("2001:db8:0:1:ffff::2") != caller("2001:db8:0:2::1")
    assert caller("203.0.113.5") == caller("::ffff:203.0.113.5") != caller("::ffff:203.0.113.6")


def test_forms_work_when_the_proxy_drops_the_host_and_the_scheme(office):
    browser = Client(enforce_csrf_checks=True, HTTP_HOST="127.0.0.1:8000")
    form = {
        "csrfmiddlewaretoken": browser.get("/password").cookies["csrftoken"].value,
        "email": "a@example.org",
    }
    assert browser.post("/password", form, HTTP_ORIGIN="https://elsewhere.example").status_code == 403
    answer = browser.post("/password", form, HTTP_ORIGIN=OURS)
    assert (answer.status_code, answer.cookies["messages"]["secure"]) == (302, True)


def test_the_public_host_is_https_and_the_local_one_is_left_alone(office, client):
    public, local = (
        client.get("/sign-in", HTTP_HOST=host) for host in ["volunteer.example.org", "127.0.0.1:8000"]
    )
    assert public.cookies["csrftoken"]["secure"] and "Strict-Transport-Security" in public
    assert not local.cookies["csrftoken"]["secure"] and "Strict-Transport-Security" not in local
