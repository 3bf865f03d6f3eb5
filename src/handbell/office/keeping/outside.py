"""Disks and buckets fail in their own ways. This turns each into a refusal that a person can read."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from handbell.core.errors import Refused


@contextmanager
def trouble(what_failed: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(f"{what_failed}: {error.strerror or error}.") from error
    except Exception as error:
        if not isinstance(error, _amazons_errors()):
            raise
        raise Refused(f"{what_failed}: {str(error).rstrip('.')}.") from error


def _amazons_errors() -> tuple[type[Exception], ...]:
    if "boto3" not in sys.modules:  # It is an extra, and slow to import.
        return ()
    from boto3.exceptions import Boto3Error
    from botocore.exceptions import BotoCoreError, ClientError

    return Boto3Error, BotoCoreError, ClientError
