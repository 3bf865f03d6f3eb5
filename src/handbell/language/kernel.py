"""The classifier's arithmetic: kernel ridge regression over two kinds of likeness.

One is meaning, from the sentence model. The other is wording, which catches the "not" that such models barely notice.
"""

import hashlib
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from handbell.language import embedding
from handbell.language.embedding import Vector
from handbell.language.text import fold

MAX_CHARACTERS = 1000

# Chosen by leave-one-out error on the shipped examples.
_SHARPNESS = 2.0
_WORDING_SHARE = 0.3
_HINT_AGREEMENT = 0.85
_RIDGE = 0.2

Labelled = Sequence[tuple[str, str]]


class _Features(NamedTuple):
    meaning: Vector
    wording: set[str]
    hints: NDArray[np.bool_]


class Fit:
    def __init__(self, shipped: Labelled, extra: Labelled, hints: Callable[[str], Sequence[bool]]) -> None:
        self._notice = hints
        texts, labels = zip(*shipped, *extra, strict=True)
        meanings = [*_stored_meanings([text for text, _ in shipped]), *(_meaning(text) for text, _ in extra)]
        examples = list(map(self._describe, texts, meanings))
        self.labels = sorted(set(labels))
        self.labelled = np.equal.outer(self.labels, labels)
        self.meanings = np.array([example.meaning for example in examples])
        self.hints = np.array([example.hints for example in examples])
        self.lengths = np.sqrt([len(example.wording) for example in examples], dtype=np.float32)
        self.holders = _index(example.wording for example in examples)

        solve = partial(self._solve, examples)
        self.weights = solve() if extra else _stored("weights", self._all_it_rests_on(), solve)

    def _describe(self, text: str, meaning: Vector) -> _Features:
        return _Features(meaning, _wording(text), np.array(self._notice(text[:MAX_CHARACTERS]), np.bool_))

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

    def scores(self, text: str) -> dict[str, float]:
        likeness = self.likeness(self._describe(text, _meaning(text)))
        return dict(zip(self.labels, (likeness @ self.weights).tolist(), strict=True))

    def nearest(self, text: str) -> dict[str, float]:
        cosines = np.einsum("ij,j", self.meanings, _meaning(text))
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
