"""Score `handbell read question` on invented organizations, each in an install of its own.

    python benchmarks/questions/score.py [held_out|tuning] [--only NAME] [--every N] [--save FILE]

With HANDBELL_MODEL set, that model is asked wherever the rules are unsure.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

HERE = Path(__file__).parent
HANDBELL = Path(sys.executable).with_name("handbell")

Row = dict[str, Any]


def load(path: Path) -> tuple[list[tuple[str, str]], list[Row]]:
    """The saved questions with their answers, and what is asked with what should come back."""
    saved, asked = [], []
    for block in path.read_text(encoding="utf-8").split("\n\n")[1:]:
        question, *lines = block.strip().splitlines()
        answer = None if question == "NONE" else lines.pop(0).removeprefix("A: ")
        saved += [(question.removeprefix("Q: "), answer)] if answer else []
        asked += [{"text": line, "expect": answer} for line in lines]
    return saved, asked


def read(path: Path, every: int) -> Iterator[Row]:
    saved, asked = load(path)
    with TemporaryDirectory() as folder:

        def handbell(*arguments: str, stdin: str = "") -> str:
            env = os.environ | {"HANDBELL_DATA": f"{folder}/data"}
            done = subprocess.run(
                [HANDBELL, *arguments], input=stdin, env=env, capture_output=True, text=True
            )
            return done.stdout if done.returncode == 0 else sys.exit(done.stderr)

        with Path(folder, "answers.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("question", "answer"), *saved])
        handbell("init", "--name", "Sample", "--time-zone", "UTC", "--email", "sample@example.org")
        handbell("import", "answers", f"{folder}/answers.csv")
        lines = "".join(json.dumps({"text": row["text"]}) + "\n" for row in asked[::every])
        for row, line in zip(
            asked[::every], handbell("read", "question", stdin=lines).splitlines(), strict=True
        ):
            yield row | json.loads(line)


def summary(rows: list[Row]) -> str:
    known = [row for row in rows if row["expect"]]
    figures = {
        "answered": [row["reading"] == row["expect"] for row in known],
        "wrong": [row["reading"] not in (None, row["expect"]) for row in rows],
        "among three": [row["expect"] in row["suggestions"] for row in known],
        "asked the model": ["model_chose" in row for row in rows],
    }
    return "; ".join(
        f"{name} {sum(each)}/{len(each)} ({sum(each) / len(each):.1%})" for name, each in figures.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("set", nargs="?", default="held_out", choices=["held_out", "tuning"])
    parser.add_argument("--only", default="*", help="one organization, by its file's name")
    parser.add_argument("--every", type=int, default=1, help="ask only every Nth question, for a slow model")
    parser.add_argument("--save", type=Path, help="keep each reading in this JSON file")
    options, rows = parser.parse_args(), []
    for path in sorted((HERE / options.set).glob(f"{options.only}.txt")):
        rows += (its := list(read(path, options.every)))
        print(f"{path.stem}: {summary(its)}", flush=True)
    if options.save:
        options.save.write_text(json.dumps(rows, indent=1), encoding="utf-8")
    print(f"All: {summary(rows)}")


if __name__ == "__main__":
    main()
