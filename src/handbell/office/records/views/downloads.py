from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from handbell.core import clock
from handbell.core.models import Person
from handbell.core.web import actor_of
from handbell.office.records import exports, imports
from handbell.office.records.models import Papers
from handbell.sheets.writing import CONTENT_TYPES, to_file


def one_list(request: HttpRequest, name: str, extension: str) -> HttpResponse:
    lists = exports.open_to(actor_of(request))
    if name not in lists or extension not in CONTENT_TYPES:
        raise Http404
    return _download(to_file(exports.table(lists[name]), extension), name, extension)


def archive(request: HttpRequest) -> HttpResponse:
    return _download(exports.archive(), "handbell", "zip")


def one_person(request: HttpRequest, pk: int) -> HttpResponse:
    return _download(exports.one_person(get_object_or_404(Person, pk=pk)), f"person-{pk}", "zip")


def skipped_rows(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(imports.open_to(actor_of(request)), pk=pk)
    papers = get_object_or_404(Papers.objects.only("skipped").exclude(skipped=""), of=pk)
    return _download(papers.skipped.encode("utf-8-sig"), "skipped-rows", "csv")


def _download(content: bytes, name: str, extension: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{name}-{clock.day_of(clock.now())}.{extension}")
    content_type = CONTENT_TYPES.get(extension, "application/zip")
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
