"""How the helpline's screen reads requests that it has never learned from, with the reading model and without."""

from collections import Counter
from pathlib import Path
from unittest.mock import patch

from handbell.language import embedding
from handbell.language.classifier import load_examples
from handbell.language.help_requests.screen import screen_request


def score() -> str:
    examples = load_examples(Path(__file__).with_name("help_requests"))
    total = Counter(label for _, label in examples)
    read = Counter((label, screen_request(text).level.value) for text, label in examples)
    passed = read["emergency", "ordinary"] + read["sensitive", "ordinary"]
    alarms = read["ordinary", "emergency"] + read["sensitive", "emergency"]
    return (
        f"risky passed as ordinary {passed}/{total['emergency'] + total['sensitive']}; "
        f"emergencies known {read['emergency', 'emergency']}/{total['emergency']}; "
        f"ordinary held {total['ordinary'] - read['ordinary', 'ordinary']}/{total['ordinary']}; "
        f"false alarms {alarms}/{total['ordinary'] + total['sensitive']}"
    )


if __name__ == "__main__":
    if embedding.fetch_model():
        print("With the model:", score())
    with patch.object(embedding, "has_model", return_value=False):
        print("Without it:", score())
