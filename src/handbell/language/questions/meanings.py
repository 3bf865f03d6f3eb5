"""What questions mean, as vectors. Those that are slow to work out are kept on disk."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile

import numpy as np

from handbell.language import embedding
from handbell.language.embedding import Vector
from handbell.language.questions.wording import core_of, gist

# Part of every stored vector's key. Raise it when `gist` changes.
_EDITION = f"2 {embedding.REVISION}"


@lru_cache(maxsize=512)
def meaning(text: str) -> Vector:
    return embedding.embed(f"{gist(text)}?")


def meaning_asked(text: str) -> Vector:
    """Its question counts for as much as all that surrounds it."""
    both = meaning(text) + meaning(core_of(text))
    return both / np.float32(np.linalg.norm(both))


def meanings(texts: Sequence[str], *, kept_in: Path | None) -> Vector:
    """A row for each text. The file is only a cache, and holds no words."""
    stored = load(kept_in)
    known = dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True)) if stored else {}
    keys = [key_of(text) for text in texts]
    vectors = np.array(
        [known[key] if key in known else meaning(text) for key, text in zip(keys, texts, strict=True)]
    )
    if known.keys() != set(keys):
        save(kept_in, {"keys": np.array(keys), "vectors": vectors})
    return vectors


def key_of(text: str) -> str:
    return hashlib.sha256(f"{_EDITION} {text}".encode(errors="replace")).hexdigest()[:16]


def load(path: Path | None) -> dict[str, Vector]:
    if path:
        with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file:
            return dict(np.load(file))
    return {}


def save(path: Path | None, arrays: Mapping[str, Vector]) -> None:
    if path:
        with suppress(OSError):
            draft = path.with_name(f"{uuid4().hex}.npz")
            np.savez(draft, allow_pickle=False, **arrays)
            draft.replace(path)
