"""One person's messages, in and out, with a box in which to write to them."""

from django.contrib import messages as flash
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from handbell.channels import arrivals, conversation
from handbell.core import clock, decisions, outbox, sight
from handbell.core.locking import write_lock
from handbell.core.models import Arrival, Person, organization
from handbell.core.web import acting, actor_of, bound, page_of, refusals_on
from handbell.office import worker
from handbell.office.incoming import referrals
from handbell.ui.forms import Form, LinesField


class NoteForm(Form):
    text = LinesField(label="Your message", error_messages={"required": "Write what you want to say."})


def with_person(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, get_object_or_404(Person, pk=pk), "")


def of_message(request: HttpRequest, pk: int) -> HttpResponse:
    message = get_object_or_404(sight.messages(actor_of(request)), pk=pk)
    if message.person_id:
        return redirect("conversation", message.person_id)
    return _page(request, None, message.address)


def _page(request: HttpRequest, person: Person | None, address: str) -> HttpResponse:
    form = bound(NoteForm, request)
    if form.is_valid():
        with refusals_on(form), write_lock():
            note = conversation.write(person=person, address=address, **form.cleaned_data, **acting(request))
            decisions.clear(referrals.key_for("message", note), now=clock.now(), why="They were written to.")
            flash.success(request, f"Your message will go to {note.address}.")
            return redirect(request.path)
    theirs = conversation.messages_with(person, address) & sight.messages(actor_of(request))
    links = [reverse("conversation-of", args=[pk]) for pk in theirs.values_list("pk", flat=True)[:100]]
    context = {
        "name": person or address or "An unknown sender",
        "person": person,
        "page": page_of(theirs.annotate(has_original=~Q(arrival__original=b"")), request, size=20),
        "decisions": decisions.open_to(actor_of(request)).filter(link__in=links),
        "form": form,
        "to": conversation.to_answer(person, address) or (person and outbox.best_contact(person)),
    }
    return render(request, "office/conversation.html", context)


def original(request: HttpRequest, pk: int) -> HttpResponse:
    """The mail as it came, for a mail program to open."""
    readable = Arrival.objects.filter(message__in=sight.messages(actor_of(request)))
    arrival = get_object_or_404(readable.exclude(original=b""), pk=pk)
    disposition = {"Content-Disposition": f'attachment; filename="message-{arrival.message_id}.eml"'}
    return HttpResponse(bytes(arrival.original), content_type="application/octet-stream", headers=disposition)


@require_POST
def practice_reply(request: HttpRequest, pk: int) -> HttpResponse:
    """Reply to a practice message as its reader would, and show what came of it."""
    if not organization().practice:
        raise Http404
    message, form = get_object_or_404(arrivals.sent(), pk=pk), bound(NoteForm, request)
    if not form.is_valid():
        flash.error(request, "Write a reply of up to 2,000 characters.")
        return redirect("practice-inbox")
    arrivals.receive_practice(to=message, text=form.cleaned_data["text"], now=clock.now())
    worker.catch_up()
    return redirect("conversation-of", pk)
