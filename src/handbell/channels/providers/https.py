"""Calling a provider's web API."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from handbell.channels.transport import TIMEOUT_SECONDS, Outage

if TYPE_CHECKING:
    import httpx2

LONGEST_WAIT_SECONDS = 24 * 60 * 60


@dataclass(frozen=True)
class Answer:
    status: int
    body: dict[str, Any]

    @property
    def ok(self) -> bool:
        return self.status < 300


def call(provider: str, method: str, url: str, **options: Any) -> Answer:
    """The answer, good or bad. Whatever means only "not now" is an Outage."""
    with _reaching(provider):
        response = _client().request(method, url, **options)
    try:
        body = response.json()
    except ValueError:
        raise Outage(f"{provider} is having trouble ({response.status_code}).", cut_off=True) from None
    if response.status_code == 429:
        asked = response.headers.get("Retry-After", "")
        wait = min(int(asked), LONGEST_WAIT_SECONDS) if asked.isdecimal() else 0
        raise Outage(f"{provider} asked Handbell to slow down. {body.get('message', '')}".strip(), wait=wait)
    if response.is_server_error:
        raise Outage(f"{provider} is having trouble ({response.status_code}).", cut_off=True)
    return Answer(response.status_code, body)


def download(provider: str, url: str, *, most: int, **options: Any) -> bytes:
    """A file, or a little over `most` bytes of it."""
    content = bytearray()
    with _reaching(provider), _client().stream("GET", url, **options) as response:
        for chunk in response.raise_for_status().iter_bytes():
            content += chunk
            if len(content) > most:
                break
    return bytes(content)


def ping(provider: str, url: str) -> None:
    with _reaching(provider):
        _client().get(url, follow_redirects=True).raise_for_status()


def headers_of(provider: str, url: str) -> Mapping[str, str]:
    with _reaching(provider):
        return _client().get(url).headers


@cache
def _client() -> "httpx2.Client":
    import httpx2

    return httpx2.Client(timeout=TIMEOUT_SECONDS, headers={"User-Agent": "Handbell"})


@contextmanager
def _reaching(provider: str) -> Iterator[None]:
    import httpx2

    try:
        yield
    except httpx2.HTTPError as error:
        # Its own words may hold a signed address, so only its kind is passed on.
        never_began = isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout)
        raise Outage(
            f"{provider} can't be reached ({type(error).__name__}).", cut_off=not never_began
        ) from error
