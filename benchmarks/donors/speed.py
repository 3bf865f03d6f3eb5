"""Time 70,000 gifts from 25,000 donors through the real command: python benchmarks/donors/speed.py"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from itertools import islice, product
from pathlib import Path

GIFTS, DONORS = 70_000, 25_000


def export():
    dice, today = random.Random(1), datetime.now(UTC).date()
    names = ["".join(letters).title() for letters in islice(product("aeioubdlmnrst", repeat=4), DONORS)]
    yield "Transaction ID,Name,Email,Date,Amount,Fee,Status\n"
    for number in range(GIFTS):
        who = number if number < DONORS else int(DONORS * dice.random() ** 2)
        day, amount = (
            today - timedelta(dice.randrange(1500)),
            dice.choice([10, 25, 50, 1 + 500 * dice.random()]),
        )
        yield f"T{number:016},Sample {names[who]},d{who}@example.org,{day:%m/%d/%Y},{amount:.2f},0.59,Completed\n"


def timed(*words):
    began, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-m", "handbell", *words], capture_output=True, check=True)
    return time.perf_counter() - began, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


with tempfile.TemporaryDirectory() as folder:
    os.environ["HANDBELL_DATA"], file = f"{folder}/data", Path(folder, "gifts.csv")
    file.write_text("".join(export()))
    timed("init", "--name", "Sample", "--time-zone", "UTC", "--email", "robin@example.org")
    print("| Command | Seconds | Of CPU |\n|---|---|---|")
    for name, words in [
        ("Starting alone", ["export", "gifts"]),
        ("Import", ["import", "gifts", file]),
        ("Import again", ["import", "gifts", file]),
        ("Rate every donor", ["donors", "lapsing", "--all", "--json"]),
        ("Export", ["export", "gifts"]),
    ]:
        print("| {} | {:.1f} | {:.1f} |".format(name, *timed(*words)))
