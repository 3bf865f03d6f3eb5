"""What can be wrong with a photo."""

from enum import StrEnum

MOST_MEGABYTES, MOST_PIXELS = 20, 64_000_000
MOST_BYTES = MOST_MEGABYTES * 1_000_000


class Flaw(StrEnum):
    DARK = "dark"
    BLURRED = "blurred"
    NO_PICTURE = "no picture"
    NO_HEIC = "no heic"
    TOO_LARGE = "too large"
    TOO_MANY = "too many"
    MISSING = "missing"
