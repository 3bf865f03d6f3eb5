"""Opening the data folder, which every command does first."""

import re
from importlib.util import find_spec

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from handbell.agents import engine
from handbell.channels import connections
from handbell.core.errors import Refused
from handbell.core.models import organization
from handbell.office.forms.settings import public_address


def open_data() -> None:
    """Make the folder and bring its database up to date, if need be."""
    _check_environment()
    try:
        settings.HANDBELL_DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {settings.HANDBELL_DATA} can't be made: {error.strerror}."
        ) from error
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("createcachetable", verbosity=0)
        call_command("migrate", verbosity=0)
        if connection.vendor == "sqlite":
            # It holds addresses and the mail password, and the folder may have been made by someone else.
            for file in settings.HANDBELL_DATA.glob("handbell.sqlite3*"):
                file.chmod(0o600)
    settings.SECRET_KEY = organization().secret


def open_organization() -> None:
    open_data()
    if not organization().is_set_up:
        raise Refused(
            "Nothing is set up here yet. Run `handbell serve` and follow its link, or `handbell init`."
        )


def _check_environment() -> None:
    engine.fixed()
    if settings.HANDBELL_EMAIL_URL:
        connections.from_url(settings.HANDBELL_EMAIL_URL)
    if settings.HANDBELL_FILES_URL:
        _check_bucket(settings.HANDBELL_FILES_URL)
    try:
        public_address(settings.HANDBELL_URL)
    except ValidationError as error:
        raise ImproperlyConfigured(f"HANDBELL_URL: {error.messages[0]}") from error


def _check_bucket(url: str) -> None:
    if not re.fullmatch(r"s3://[a-z0-9.-]{3,63}(/[\w./-]*)?", url):
        raise ImproperlyConfigured("HANDBELL_FILES_URL must read s3://BUCKET or s3://BUCKET/FOLDER.")
    if not find_spec("storages"):
        raise ImproperlyConfigured("HANDBELL_FILES_URL needs Handbell's “aws” extra.")
