"""A small text classifier that learns from labelled examples in a moment.

A score is near 1 for a text much like that label's examples, and every score falls toward 0 for a text unlike any.
"""

import logging
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from handbell.language import embedding

if TYPE_CHECKING:
    from handbell.language.kernel import Fit

log = logging.getLogger(__name__)

EXAMPLES = Path(__file__).parent / "examples"


class Example(NamedTuple):
    text: str
    label: str


def load_examples(folder: Path) -> tuple[Example, ...]:
    """Read a folder with a file for each label, as in `yes.txt`: an example a line, and `#` for comments."""
    return tuple(
        Example(line, path.stem)
        for path in sorted(folder.glob("*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
        if line and not line.startswith("#")
    )


Hints = Callable[[str], Sequence[bool]]


class Classifier:
    """Learns when first asked, so it costs nothing to define one at import.

    `hints` tells it what the caller's own rules noticed in a text, as a row of flags of a fixed length.
    Texts then count as alike chiefly when the rules saw the same things in them.
    """

    def __init__(self, examples: Callable[[], Sequence[Example]], *, hints: Hints = lambda text: ()) -> None:
        self._examples = examples
        self._hints = hints
        self._fit = lru_cache(maxsize=1)(self._fit_with)

    def scores(self, text: str, *, extra: Sequence[Example] = ()) -> dict[str, float]:
        """A score for each label, or none at all without the model. `extra` is what a person has taught."""
        if not embedding.has_model():
            return {}
        try:
            return self._fit(tuple(extra)).scores(text)
        except Exception:  # A damaged model must not take the rules down with it: they know STOP, and danger.
            log.exception("The reading model failed. Delete %s to fetch it again", embedding.model_folder())
            return {}

    def nearest(self, text: str) -> dict[str, float]:
        """For each label, how near its nearest example is in meaning. Call only once `scores` has given some."""
        return self._fit(()).nearest(text)

    def _fit_with(self, extra: tuple[Example, ...]) -> "Fit":
        # This brings in numpy, which a command that reads no text can do without.
        from handbell.language.kernel import Fit

        return Fit(self._examples(), extra, self._hints)
