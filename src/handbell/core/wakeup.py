"""Wakes this process's workers when there is new work. They also poll, so a missed call costs only time."""

import threading

from django.db import transaction

arrivals = threading.Event()
errands = threading.Event()
jobs = threading.Event()
messages = threading.Event()
photos = threading.Event()


def on_commit(sleeper: threading.Event) -> None:
    transaction.on_commit(sleeper.set)
