"""How many sample offers the reader holds, and which it reads against their label.

.venv/bin/python benchmarks/pantry/offer_reader.py
"""

from datetime import date
from pathlib import Path

from handbell.language.classifier import load_examples
from handbell.language.offers.reading import read_offer

WRITTEN_ON = date(2027, 1, 4)


def main():
    offers = load_examples(Path(__file__).with_name("offers"))
    for label in ("risky", "routine"):
        held = {text: bool(read_offer(text, today=WRITTEN_ON).risks) for text, its in offers if its == label}
        print(f"{label}: {sum(held.values())} of {len(held)} held")
        for text, is_held in held.items():
            if is_held != (label == "risky"):
                print(f"  {text}")


if __name__ == "__main__":
    main()
