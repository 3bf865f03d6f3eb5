"""Keeping photos, and deleting them. The storage may be a network, so it is never used under the write lock."""

from datetime import datetime, timedelta
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import QuerySet

from handbell.areas.helpline.models import Photo, Request
from handbell.areas.helpline.photos.flaws import MOST_BYTES, Flaw
from handbell.core import wakeup
from handbell.core.locking import write_lock
from handbell.core.models import Arrival
from handbell.core.models.people import new_token

KEPT_FOR = timedelta(days=30)
UNCLAIMED_FOR = timedelta(minutes=10)


def receive(upload: IO[bytes] | None, now: datetime) -> Photo | Flaw | None:
    if upload is None:
        return None
    content = upload.read(MOST_BYTES + 1)
    return Flaw.TOO_LARGE if len(content) > MOST_BYTES else keep(content, raw=True, now=now)


def keep(content: bytes, *, raw: bool, now: datetime) -> Photo:
    """It is soon deleted, unless it is attached to a request."""
    name = f"helpline/{new_token()}.{'sent' if raw else 'jpg'}"
    with write_lock():
        photo = Photo.objects.create(file=name, raw=raw, expires_at=now + UNCLAIMED_FOR)
    default_storage.save(name, ContentFile(content))
    return photo


def unclaimed(photo_id: int, now: datetime) -> Photo | Flaw:
    uploads = Photo.objects.filter(raw=True, request=None, arrival=None, expires_at__gt=now)
    return uploads.filter(pk=photo_id).first() or Flaw.MISSING


def attach(photo: Photo, request: Request, now: datetime) -> None:
    photo.request, photo.expires_at = request, now + KEPT_FOR
    photo.save()
    wakeup.on_commit(wakeup.photos)


def retire(sent: Photo, *, in_full: bool, now: datetime) -> None:
    """What was sent goes at once, with its location. A mail with files that were not taken waits out the 30 days."""
    waits = sent.arrival_id and not in_full
    Photo.objects.filter(pk=sent.pk).update(request=None, expires_at=sent.expires_at if waits else now)
    if not waits:
        _forget_mail(sent)


def _forget_mail(photo: Photo) -> None:
    Arrival.objects.filter(pk=photo.arrival_id or 0).update(original=b"")


def to_be_seen(request: Request, now: datetime) -> QuerySet[Photo]:
    return request.photos.filter(raw=False, expires_at__gt=now)


def content_of(photo: Photo) -> bytes:
    with default_storage.open(photo.file.name or "") as file:
        return bytes(file.read())


def delete_expired(now: datetime) -> None:
    """This is no job, since it must go on through a pause, and when the helpline is turned off."""
    for photo in Photo.objects.filter(expires_at__lte=now):
        if photo.file.name:
            default_storage.delete(photo.file.name)
        with write_lock():
            _forget_mail(photo)
            Photo.objects.filter(pk=photo.pk).delete()
