from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def stock(request: HttpRequest, pk: int = 0) -> HttpResponse:
    return render(request, "pantry/frame.html", {"title": "Pantry", "tab": "pantry:stock"})
