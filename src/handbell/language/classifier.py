"""A small text classifier that learns from labelled examples in a moment.

It is kernel ridge regression over two kinds of likeness: meaning, from the sentence model, and
wording, which catches the "not" that such models barely notice. A score is near 1 for a text much like
that label's examples, and every score falls toward 0 for a text unlike any of them.
"""

import hashlib
import logging
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from handbell.language import embedding
from handbell.language.embedding import Vector
from handbell.language.text import fold

log = logging.getLogger(__name__)

EXAMPLES = Path(__file__).parent / "examples"
MAX_CHARACTERS = 1000

# Chosen by leave-one-out error on the shipped examples.
_SHARPNESS = 2.0
_WORDING_SHARE = 0.3
_HINT_AGREEMENT = 0.85
_RIDGE = 0.2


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
            return self._fit(tuple(extra)).scores(self._describe(text))
        except Exception:  # A damaged model must not take the rules down with it: they know STOP, and danger.
            log.exception("The reading model failed. Delete %s to fetch it again", embedding.model_folder())
            return {}

    def nearest(self, text: str) -> dict[str, float]:
        """For each label, how near its nearest example is in meaning. Call only once `scores` has given some."""
        return self._fit(()).nearest(_meaning(text))

    def _describe(self, text: str, meaning: Vector | None = None) -> "_Features":
        return _Features(
            _meaning(text) if meaning is None else meaning,
            _wording(text),
            np.array(self._hints(text[:MAX_CHARACTERS]), dtype=np.bool_),
        )

    def _fit_with(self, extra: tuple[Example, ...]) -> "_Fit":
        shipped = self._examples()
        meanings = _stored_meanings([example.text for example in shipped])
        features = [self._describe(e.text, meaning) for e, meaning in zip(shipped, meanings, strict=True)]
        features += [self._describe(example.text) for example in extra]
        return _Fit(features, [example.label for example in (*shipped, *extra)], store=not extra)


class _Features(NamedTuple):
    meaning: Vector
    wording: set[str]
    hints: NDArray[np.bool_]


class _Fit:
    def __init__(self, examples: Sequence[_Features], labels: Sequence[str], *, store: bool) -> None:
        self.labels = sorted(set(labels))
        self.labelled = np.equal.outer(self.labels, labels)
        self.meanings = np.array([example.meaning for example in examples])
        self.hints = np.array([example.hints for example in examples])
        self.lengths = np.sqrt([len(example.wording) for example in examples], dtype=np.float32)
        self.holders = _index(example.wording for example in examples)

        solve = partial(self._solve, examples)
        self.weights = _stored("weights", self._all_it_rests_on(), solve) if store else solve()

    def _solve(self, examples: Sequence[_Features]) -> Vector:
        kernel = np.array([self.likeness(example) for example in examples])
        kernel[np.diag_indices_from(kernel)] += _RIDGE
        return np.asarray(np.linalg.solve(kernel, self.labelled.T.astype(np.float32)), np.float32)

    def _all_it_rests_on(self) -> bytes:
        arrays = (self.meanings, self.hints, self.labelled, self.lengths)
        wording = "\n".join(sorted(self.holders)).encode()
        return b"".join([Path(__file__).read_bytes(), wording, *(each.tobytes() for each in arrays)])

    def likeness(self, text: _Features) -> Vector:
        """How like each example this text is, from 0 to 1."""
        shared = np.zeros(len(self.meanings), dtype=np.float32)
        for feature in text.wording & self.holders.keys():
            shared[self.holders[feature]] += 1
        by_wording = shared / (self.lengths * math.sqrt(len(text.wording)))
        # einsum stays on one thread, which at this size is quicker than waking the others.
        by_meaning = np.exp(_SHARPNESS * (np.einsum("ij,j", self.meanings, text.meaning) - 1))
        by_hints = _HINT_AGREEMENT ** (self.hints != text.hints).sum(axis=1)
        return np.asarray(
            by_hints * (_WORDING_SHARE * by_wording + (1 - _WORDING_SHARE) * by_meaning), np.float32
        )

    def scores(self, text: _Features) -> dict[str, float]:
        return dict(zip(self.labels, (self.likeness(text) @ self.weights).tolist(), strict=True))

    def nearest(self, meaning: Vector) -> dict[str, float]:
        cosines = np.einsum("ij,j", self.meanings, meaning)
        return {
            label: float(cosines[its].max()) for label, its in zip(self.labels, self.labelled, strict=True)
        }


def _meaning(text: str) -> Vector:
    return embedding.embed(text[:MAX_CHARACTERS])


def _wording(text: str) -> set[str]:
    words = fold(text[:MAX_CHARACTERS]).split()
    return {*words, *(f"{a} {b}" for a, b in pairwise(["^", *words, "$"]))}


def _index(wordings: Iterable[set[str]]) -> dict[str, NDArray[np.intp]]:
    holders = defaultdict(list)
    for row, wording in enumerate(wordings):
        for feature in wording:
            holders[feature].append(row)
    return {feature: np.array(rows, dtype=np.intp) for feature, rows in holders.items()}


def _stored_meanings(texts: list[str]) -> Vector:
    return _stored(
        "examples", "\n".join(texts).encode(), lambda: np.vstack([_meaning(text) for text in texts])
    )


def _stored(name: str, source: bytes, make: Callable[[], Vector]) -> Vector:
    """Embedding a thousand examples takes seconds, as does learning them, so each result is kept beside the model."""
    path = embedding.model_folder() / f"{name}-{hashlib.sha256(source).hexdigest()[:16]}.npy"
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path), dtype=np.float32)
    vectors = make()
    with suppress(OSError):
        draft = path.with_name(f"{uuid4().hex}.npy")
        np.save(draft, vectors)
        draft.replace(path)
    return vectors
