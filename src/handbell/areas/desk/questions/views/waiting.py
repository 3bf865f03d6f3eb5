"""What was asked, and replying to what the desk could not answer."""

from django.contrib import messages
from django.db.models import Count, Min, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from handbell.areas.desk.models import Question, Referral, SavedAnswer
from handbell.areas.desk.questions import referrals, saved
from handbell.areas.desk.questions.forms import ReplyForm
from handbell.core import clock
from handbell.core.web import acting, bound, outcome, page_of, posted_id, refusals_on
from handbell.language.questions import pack

MOST_WAITING, MOST_TO_CONFIRM, MOST_SUGGESTED = 50, 10, 3


def overview(request: HttpRequest) -> HttpResponse:
    first = Prefetch("questions", Question.objects.order_by("pk")[:1], to_attr="first")
    waiting = (
        referrals.waiting().annotate(people=Count("questions__chat", distinct=True)).prefetch_related(first)
    )
    unconfirmed = Question.objects.filter(to_confirm=True, answer__isnull=False)
    distinct = unconfirmed.values("words", "answer").annotate(first=Min("pk")).values("first")
    asked = Question.objects.filter(outcome__in=(*Question.REAL, Question.Outcome.ALARM)).exclude(words="")
    context = {
        "tab": "desk",
        "waiting": waiting.order_by("-people", "pk")[:MOST_WAITING],
        "to_confirm": unconfirmed.filter(pk__in=distinct)
        .select_related("answer")
        .order_by("pk")[:MOST_TO_CONFIRM],
        "page": page_of(asked.select_related("referral").order_by("-pk"), request, size=20),
        "has_answers": SavedAnswer.objects.exists(),
    }
    return render(request, "desk/questions/overview.html", context)


@require_POST
def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    right = "right" in request.POST
    with outcome(request, "Learned. It will be answered outright next time." if right else "Not learned."):
        saved.confirm(question=get_object_or_404(Question, pk=pk), right=right, **acting(request))
    return redirect("desk")


def referral_page(request: HttpRequest, pk: int) -> HttpResponse:
    referral = get_object_or_404(Referral, pk=pk)
    asked = list(referral.questions.select_related("chat", "person", "answer").order_by("pk"))
    if "dismiss" in request.POST or "answer" in request.POST:
        return _settle(request, referral, _ticked(request, asked))
    form = bound(ReplyForm, request, initial={"question": _public_wording(asked)})
    if form.is_valid():
        with refusals_on(form):
            keep = form.draft() if "save" in request.POST else None
            text, to = form.cleaned_data["text"], _ticked(request, asked)
            referrals.reply(referral=referral, text=text, to=to, keep=keep, **acting(request))
            messages.success(
                request, f"Your reply is on its way{', and saved for next time' if keep else ''}."
            )
            return redirect("desk")
    alarm = any(each.outcome == Question.Outcome.ALARM for each in asked)
    suggested = referrals.suggestions(asked[0], clock.now(), least=0.01) if asked and not alarm else []
    context = {
        "referral": referral,
        "asked": asked,
        "form": form,
        "alarm": alarm,
        "suggested": suggested[:MOST_SUGGESTED],
    }
    return render(request, "desk/questions/referral.html", context)


def _settle(request: HttpRequest, referral: Referral, to: list[int]) -> HttpResponse:
    if "dismiss" in request.POST:
        with outcome(request, "Nothing was sent."):
            referrals.dismiss(referral=referral, **acting(request))
    else:
        answer = get_object_or_404(SavedAnswer, pk=posted_id(request, "answer"))
        with outcome(request, "That answer is on its way, and the wording is learned."):
            referrals.send_saved(referral=referral, answer=answer, to=to, **acting(request))
    return redirect("desk")


def _ticked(request: HttpRequest, asked: list[Question]) -> list[int]:
    """Whoever has asked since the page was drawn is not among them, and goes on waiting."""
    ticked = request.POST.getlist("to")
    return [each.pk for each in asked if str(each.pk) in ticked]


def _public_wording(asked: list[Question]) -> str:
    """The shortest wording says least about whoever asked. A long one gives way to its topic's title."""
    shortest = min(asked, key=lambda each: len(each.words), default=Question())
    topic, words = pack.topics().get(shortest.topic), " ".join(shortest.words.split())
    return topic.title if topic and len(words) > 60 else (words[:1].upper() + words[1:])[:300]
