"""The doctor's checks of all that lies outside: providers, models, the files' store and the public address."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urlsplit

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.urls import reverse

from handbell.agents import crew, engine, running
from handbell.channels import connections, readiness, setup
from handbell.channels.models import Job
from handbell.channels.providers import https, smtp
from handbell.channels.transport import Finding, Outage
from handbell.core import clock
from handbell.core.access import RULES
from handbell.core.errors import Refused
from handbell.core.models import Channel, organization
from handbell.core.specialists import Task
from handbell.language import embedding
from handbell.office import proxy
from handbell.office.keeping import outside


def files() -> Iterator[Finding]:
    where = settings.HANDBELL_FILES_URL or settings.MEDIA_ROOT
    try:
        with outside.trouble(f"Photos and reports can't be kept in {where}"):
            default_storage.delete(default_storage.save("handbell-test.txt", ContentFile(b"A test.")))
        yield Finding("Files", "good", f"Photos and reports are kept in {where}.")
    except Refused as refusal:
        yield Finding("Files", "mend", f"{refusal.reason} Check that it exists, and who may write there.")


def channels() -> Iterator[Finding]:
    if not connections.doing(Job.EMAIL):
        yield Finding("Email", "mend", "It is not set up, so messages are held. Open Settings → Email.")
    for job in Job:
        if connection := connections.doing(job):
            page = "Texts" if job == Job.TEXTS else "Email"
            for found in [*_sign_in(readiness.client_of(connection)), *setup.check(connection)]:
                where = f" See Settings → {page}." if found.verdict == "mend" else ""
                yield replace(found, name=page, text=f"{found.name}: {found.text}{where}")


def _sign_in(client: object) -> Iterator[Finding]:
    """Other providers sign in as part of their own check."""
    if isinstance(client, smtp.Smtp):
        try:
            client.connect()
            yield Finding("Sending", "good", f"{client} lets Handbell in.")
        except Outage as outage:
            yield Finding("Sending", "mend", str(outage))
        finally:
            client.close()


def models() -> Iterator[Finding]:
    if embedding.has_model():
        yield Finding("Reading", "good", "The small model that reads replies is here.")
    else:
        text = (
            "The small model is missing, so only plain replies are read. Start Handbell while it is online."
        )
        yield Finding("Reading", "unsure", text)
    model = engine.current()
    if not model.provider:
        yield Finding("Model", "good", "There is no language model, and none is needed.")
    elif trouble := running.perform(
        crew.TESTER.name, Task("This is a test.", RULES, clock.now(), {}), from_outsider=False
    ).trouble:
        yield Finding("Model", "mend", f"{trouble} See Settings → Model.")
    else:
        yield Finding("Model", "good", f"{model} answers, and can call tools.")


def public_address() -> Iterator[Finding]:
    url = organization().public_url
    if not url:
        text = "There is none, so messages carry no links. Enter one in Settings."
        yield Finding("Address", "unsure" if readiness.reads_replies(Channel.EMAIL) else "mend", text)
        return
    try:
        heard = https.headers_of(url, url + reverse("healthz"))
    except Outage as outage:
        yield Finding("Address", "mend", f"{outage} Check its DNS record, its certificate and the proxy.")
        return
    if heard.get(proxy.MARK_HEADER) != proxy.mark():
        yield Finding(
            "Address", "mend", f"Something else answers at {url}. Point the proxy at this Handbell."
        )
    elif urlsplit(url).hostname in connections.LOCAL_HOSTS:
        yield Finding(
            "Address", "unsure", f"{url} works only on this computer. Volunteers need a public one."
        )
    elif not url.startswith("https:"):
        yield Finding(
            "Address", "mend", f"{url} is not encrypted. Put an HTTPS proxy, such as Caddy, in front."
        )
    elif not heard.get(proxy.FORWARDED_HEADER):
        text = (
            "All callers share one rate limit. Have the proxy send X-Forwarded-For, or set HANDBELL_PROXIES."
        )
        yield Finding("Address", "mend", text)
    else:
        yield Finding("Address", "good", f"{url} leads here, by HTTPS.")


CHECKS = [files, channels, models, public_address]
