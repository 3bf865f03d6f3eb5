"""The places in which copies are kept."""

import hashlib
import shutil
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from django.conf import settings

from handbell.channels.providers import aws
from handbell.core.errors import Refused
from handbell.office.keeping import copying
from handbell.office.keeping.models import Backups


class Shelf(Protocol):
    def put(self, file: Path) -> None:
        """Keep it under the same name, and read it back."""

    def names(self) -> list[str]: ...

    def delete(self, name: str) -> None: ...


@dataclass
class Folder:
    folder: str
    synced: bool = False

    def __str__(self) -> str:
        return self.folder

    def put(self, file: Path) -> None:
        self._require_elsewhere()
        with copying.drafting(Path(self.folder, file.name)) as draft, file.open("rb") as original:
            shutil.copyfileobj(original, draft)
            draft.seek(0)
            _require_same(draft, file, self)

    def names(self) -> list[str]:
        return [each.name for each in Path(self.folder).iterdir()]

    def delete(self, name: str) -> None:
        Path(self.folder, name).unlink(missing_ok=True)

    def _require_elsewhere(self) -> None:
        """An unplugged disk often leaves an empty folder behind, on the same disk as the data."""
        folder, data = Path(self.folder).resolve(), settings.HANDBELL_DATA.resolve()
        if not folder.is_dir():
            raise Refused(
                f"There is no folder {self}. If it is on another disk, plug that in.", field="folder"
            )
        if folder.is_relative_to(data):
            raise Refused("That is within Handbell's own folder. Choose another.", field="folder")
        if not self.synced and folder.stat().st_dev == data.stat().st_dev:
            raise Refused(
                f"{self} is on the same disk as your data. Plug its disk in, or say that the folder is synced.",
                field="folder",
            )


@dataclass
class Bucket:
    """With no key, boto3 uses AWS's usual variables, or the role of the machine on which it runs."""

    bucket: str  # With a folder after a slash, if any.
    region: str = ""
    endpoint: str = ""
    key_id: str = ""
    secret_key: str = field(default="", repr=False)

    def __str__(self) -> str:
        return f"s3://{self.bucket}"

    def put(self, file: Path) -> None:
        where = self._where(file.name)
        self._client.upload_file(str(file), **where)
        try:
            _require_same(self._client.get_object(**where)["Body"], file, self)
        except Refused:
            self.delete(file.name)
            raise

    def names(self) -> list[str]:
        bucket, folder = self._where("").values()
        pages = self._client.get_paginator("list_objects_v2").paginate(
            Bucket=bucket, Prefix=folder, Delimiter="/"
        )
        return [each["Key"].removeprefix(folder) for page in pages for each in page.get("Contents", [])]

    def delete(self, name: str) -> None:
        self._client.delete_object(**self._where(name))

    def _where(self, name: str) -> dict[str, str]:
        bucket, _, key = f"{self.bucket}/{name}".partition("/")
        return {"Bucket": bucket, "Key": key}

    @cached_property
    def _client(self) -> Any:
        if not aws.is_installed():
            raise Refused(aws.NOT_INSTALLED)
        import boto3
        from botocore.config import Config

        session = boto3.Session(self.key_id or None, self.secret_key or None, region_name=self.region or None)
        config = Config(connect_timeout=10, retries={"total_max_attempts": 3})
        return session.client("s3", endpoint_url=self.endpoint or None, config=config)


KINDS: dict[str, type[Folder | Bucket]] = {Backups.Place.FOLDER: Folder, Backups.Place.BUCKET: Bucket}


def of(plan: Backups) -> Shelf | None:
    return KINDS[plan.place](**plan.settings) if plan.place in KINDS else None


def _require_same(kept: Any, file: Path, shelf: Shelf) -> None:
    digest = hashlib.sha256()
    while chunk := kept.read(1 << 20):
        digest.update(chunk)
    with file.open("rb") as original:
        if digest.digest() != hashlib.file_digest(original, "sha256").digest():
            raise Refused(f"The copy in {shelf} did not read back the same.")
