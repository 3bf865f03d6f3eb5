"""A requester's words, read before the write lock is taken, since the reading model may need a moment."""

from dataclasses import dataclass
from typing import Self

from handbell.language.help_requests.screen import Screening, screen_remark, screen_request


@dataclass(frozen=True)
class Said:
    words: str
    as_request: Screening
    as_remark: Screening

    @classmethod
    def read(cls, words: str) -> Self:
        return cls(words.strip(), screen_request(words), screen_remark(words))
