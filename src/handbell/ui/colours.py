"""Any colour, moved no further than it takes to be read on light paper and on dark."""

import colorsys
from dataclasses import dataclass

USUAL = "#2c4a43"
# The style sheet's --shade in each scheme: of all that a link stands on, the nearest to it in tone.
LIGHT_GROUND, DARK_GROUND = "#ece4d4", "#35302a"
LEAST_CONTRAST = 4.5  # WCAG 2.2 AA, for text.
STEPS = 100


@dataclass(frozen=True)
class Shades:
    light: str
    dark: str


def shades(colour: str) -> Shades:
    return Shades(_readable(colour, LIGHT_GROUND, towards=0), _readable(colour, DARK_GROUND, towards=1))


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _readable(colour: str, ground: str, *, towards: int) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    levels = (lightness + (towards - lightness) * step / STEPS for step in range(STEPS + 1))
    tries = (_written(colorsys.hls_to_rgb(hue, level, saturation)) for level in levels)
    return next(each for each in tries if contrast(each, ground) >= LEAST_CONTRAST)


def _luminance(colour: str) -> float:
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _written(channels: tuple[float, float, float]) -> str:
    return "#" + bytes(round(channel * 255) for channel in channels).hex()
