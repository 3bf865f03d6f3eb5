"""The record of what an import saved, by which it is undone.

An undo takes back only what is as the import left it. A record that has since been changed, or that
something else now rests on (a message, a seat, a line of the trail), stays, with all that it needs.
"""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import Any

from django.apps import apps
from django.db.models import ForeignKey, Model, QuerySet

from handbell.core import trail
from handbell.core.models import Mention
from handbell.core.records import bulk
from handbell.core.records.changes import Changes

Journal = dict[str, Any]
Ids = dict[type[Model], set[int]]

_BATCH = 900


def write(changes: Changes) -> Journal:
    """Call it once the changes are saved."""
    added = {}
    for model, records in changes.added.items():
        fields = [field.attname for field in model._meta.concrete_fields]
        marks = _marks(model, fields, {record.pk for record in records})
        added[model._meta.label] = {"fields": fields, "marks": [*marks], "part_of": changes.parts.get(model)}
    edited = [
        [
            record._meta.label,
            record.pk,
            {field: [_plain(was), _plain(getattr(record, field))] for field, was in fields.items()},
        ]
        for record, fields in changes.edited.items()
    ]
    anchors = [
        [record._meta.label, record.pk, anchor._meta.label, anchor.pk, _mark(anchor._meta.label, anchor.pk)]
        for record, anchor in changes.anchors.items()
    ]
    return {"added": added, "edited": edited, "anchors": anchors}


def undo(journal: Journal) -> int:
    """Take back what can be, and count the records that stay."""
    fixed = {(label, pk) for label, pk, *anchor, mark in journal["anchors"] if _mark(*anchor) != mark}
    _put_back([edit for edit in journal["edited"] if (edit[0], edit[1]) not in fixed])
    added: Ids = {}
    staying: Ids = defaultdict(set)
    owners: dict[type[Model], str] = {}
    for label, about in journal["added"].items():
        model, was = apps.get_model(label), dict(about["marks"])
        marks = dict(_marks(model, about["fields"], was))
        added[model] = set(marks)
        staying[model] = {pk for pk, mark in marks.items() if mark != was[pk]}
        if about["part_of"]:
            owners[model] = about["part_of"]
    for model, ids in added.items():
        staying[model] |= _in_use(model, ids, added)
    _spread(staying, added, owners)

    for model in _dependants_first(added):
        for batch in _batches(added[model] - staying[model]):
            model._base_manager.filter(pk__in=batch).delete()
    return len(fixed) + sum(len(ids) for model, ids in staying.items() if model not in owners)


def _plain(value: object) -> object:
    """As JSON can hold it. A date field takes this text back."""
    return value.isoformat() if isinstance(value, date) else value


def _between(model: type[Model], field: str, ids: Collection[int]) -> QuerySet[Any]:
    """An import's ids are one run, so a range finds them without a list that would be too long for SQL."""
    return model._base_manager.filter(
        **{f"{field}__gte": min(ids, default=1), f"{field}__lte": max(ids, default=0)}
    )


def _marks(model: type[Model], fields: Sequence[str], ids: Collection[int]) -> Iterator[tuple[int, int]]:
    """A checksum of each record, by which a later change shows."""
    surviving = {field.attname for field in model._meta.concrete_fields}
    for pk, *values in _between(model, "pk", ids).values_list("pk", *(f for f in fields if f in surviving)):
        if pk in ids:
            yield pk, zlib.crc32(repr(values).encode())


def _mark(label: str, pk: int) -> int:
    return zlib.crc32(repr(apps.get_model(label)._base_manager.filter(pk=pk).values_list().first()).encode())


def _put_back(edits: list[list[Any]]) -> None:
    by_model: dict[str, dict[int, dict[str, list[Any]]]] = defaultdict(dict)
    for label, pk, fields in edits:
        by_model[label][pk] = fields
    for label, changed in by_model.items():
        restored = []
        for record in apps.get_model(label)._base_manager.in_bulk(changed).values():
            earlier = {
                f: was
                for f, (was, then) in changed[record.pk].items()
                if _plain(getattr(record, f, None)) == then
            }
            vars(record).update(earlier)
            restored.append((record, earlier))
        bulk.update(restored)


def _keys(model: type[Model]) -> list["ForeignKey[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if isinstance(field, ForeignKey)]


def _in_use(model: type[Model], ids: set[int], added: Ids) -> set[int]:
    """Those to which something from outside the import points."""
    used = set()
    for other in apps.get_models(include_auto_created=True):
        for key in (key for key in _keys(other) if key.related_model is model):
            pointers = _between(other, key.attname, ids).values_list("pk", key.attname)
            used |= {target for pk, target in pointers if pk not in added.get(other, ())}
    prefix = trail.key_of(model(pk=0)).removesuffix("0")
    mentioned = Mention.objects.filter(record__startswith=prefix).values_list("record", flat=True).distinct()
    return ids & (used | {int(record.removeprefix(prefix)) for record in mentioned})


def _spread(staying: Ids, added: Ids, owners: dict[type[Model], str]) -> None:
    """What stays keeps whatever it points at, and its own parts."""
    count = 0
    while count != (count := sum(map(len, staying.values()))):
        for model, ids in added.items():
            for key in (key for key in _keys(model) if key.related_model in added):
                targets = key.related_model
                for pk, target in _between(model, "pk", ids).values_list("pk", key.attname):
                    if pk in staying[model] and target in added[targets]:
                        staying[targets].add(target)
                    elif pk in ids and owners.get(model) == key.name and target in staying[targets]:
                        staying[model].add(pk)


def _dependants_first(added: Ids) -> list[type[Model]]:
    def depth(model: type[Model]) -> int:
        parents = {key.related_model for key in _keys(model)} & added.keys() - {model}
        return 1 + max(map(depth, parents), default=0)

    return sorted(added, key=depth, reverse=True)


def _batches(ids: set[int]) -> Iterator[list[int]]:
    ordered = sorted(ids)
    return (ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH))
