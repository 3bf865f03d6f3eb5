"""Time a question on the public page, from the request to the page that shows its answer, with 500 saved answers.

python benchmarks/questions/speed.py
"""

import os
import resource
import statistics
import time
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from score import load

ANSWERS = 500
SITES = ["Northside", "Riverside", "Hilltop", "Old Town"]


def main() -> None:
    from django.test import Client

    from handbell.areas.desk.models import SavedAnswer
    from handbell.language import embedding
    from handbell.office import storage
    from handbell.office.demo import food_bank

    storage.open_data()
    food_bank.set_up_empty()
    embedding.fetch_model()
    here = Path(__file__).parent
    saved = [pair for path in sorted(here.glob("tuning/*.txt")) for pair in load(path)[0]]
    SavedAnswer.objects.bulk_create(
        SavedAnswer(question=f"{site}: {question}", text=f"At {site}: {answer}")
        for site, (question, answer) in islice(product(SITES, saved), ANSWERS)
    )
    asked = [row["text"] for path in sorted(here.glob("held_out/*.txt")) for row in load(path)[1]]
    walls, cpus = [], []
    for number, words in enumerate(asked):
        wall, cpu = time.perf_counter(), time.process_time()
        reply = Client(REMOTE_ADDR=f"10.0.0.{number}").post("/questions", {"words": words}, follow=True)
        assert reply.status_code == 200
        walls.append((time.perf_counter() - wall) * 1000)
        cpus.append((time.process_time() - cpu) * 1000)
    print(f"{SavedAnswer.objects.count()} saved answers, {len(asked)} questions")
    for name, (first, *rest) in [("Wall", walls), ("CPU", cpus)]:
        median, slow = statistics.median(rest), statistics.quantiles(rest, n=20)[-1]
        print(f"{name}: first {first:,.0f} ms; then median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ |= {
            "HANDBELL_DATA": folder,
            "OPENBLAS_NUM_THREADS": "1",
            "DJANGO_SETTINGS_MODULE": "handbell.office.settings",
        }
        django.setup()
        main()
