"""A table's rows as lines of JSON, which read the same from SQLite and from PostgreSQL."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import islice
from types import NoneType
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import (
    BinaryField,
    BooleanField,
    CharField,
    DateTimeField,
    Field,
    ForeignKey,
    IntegerField,
    Model,
    QuerySet,
    TextField,
)
from django.db.models.fields import AutoFieldMixin
from django.utils.duration import duration_iso_string

BATCH = 500
BULKY_BATCH = 4  # A row with a file in it may hold megabytes.

_AS_TEXT: dict[type, Callable[[Any], str]] = {
    datetime: datetime.isoformat,
    date: date.isoformat,
    time: time.isoformat,
    timedelta: duration_iso_string,
    Decimal: str,
    UUID: str,
    bytes: lambda value: b64encode(value).decode(),
}
_NEED_NO_WORK: dict[type, type] = {IntegerField: int, BooleanField: bool, CharField: str, TextField: str}
_encode = json.JSONEncoder(default=lambda value: _AS_TEXT[type(value)](value), separators=(",", ":")).encode


@contextmanager
def one_moment() -> Iterator[None]:
    """Read everything as it stood at one moment, while others carry on writing."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        connection.cursor().execute("BEGIN DEFERRED")  # `atomic` would take SQLite's write lock.
        try:
            yield
        finally:
            connection.rollback()
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def columns_of(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {field.attname: field for field in model._meta.local_concrete_fields if not field.generated}


def dump(records: QuerySet[Any], columns: Iterable[Any]) -> Iterator[bytes]:
    for row in records.order_by("pk").values_list(*columns).iterator(_batch_size(records.model)):
        yield f"{_encode(row)}\n".encode()


def load(model: type[Model], columns: list[str], rows: Iterator[list[Any]]) -> None:
    fields, quote = [columns_of(model)[name] for name in columns], connection.ops.quote_name
    names, marks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})"
    readers = [_reader(field) for field in fields]
    ready = ([read(value) for read, value in zip(readers, row, strict=True)] for row in rows)
    with connection.cursor() as cursor:
        while batch := list(islice(ready, _batch_size(model))):
            cursor.executemany(insert, batch)


def clear(model: type[Model]) -> None:
    connection.cursor().execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")


def last_id(model: type[Model]) -> int | None:
    """The highest id ever given. The trail and Decisions name deleted records, so no id may be used twice."""
    if not isinstance(model._meta.pk, AutoFieldMixin):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", _key_of(model))
        last: int | None = cursor.fetchone()[0]
    return last


def count_on_from(model: type[Model], last: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*_key_of(model), last])


def _key_of(model: type[Model]) -> list[str]:
    return [connection.ops.quote_name(model._meta.db_table), str(model._meta.pk.column)]


def _batch_size(model: type[Model]) -> int:
    return BULKY_BATCH if any(isinstance(field, BinaryField) for field in model._meta.fields) else BATCH


def _reader(field: "Field[Any, Any]") -> Callable[[Any], Any]:
    database = connections[DEFAULT_DB_ALIAS]  # Reaching it through `connection` is slow, value by value.
    if isinstance(field, DateTimeField):
        adapt = database.ops.adapt_datetimefield_value
        return lambda value: None if value is None else adapt(datetime.fromisoformat(value))
    parse = b64decode if isinstance(field, BinaryField) else field.to_python
    stored_as = field.target_field if isinstance(field, ForeignKey) else field
    ready = {NoneType, *(plain for kind, plain in _NEED_NO_WORK.items() if isinstance(stored_as, kind))}
    return lambda value: value if type(value) in ready else field.get_db_prep_save(parse(value), database)
