"""The child process that opens strangers' files. It reads one from standard input, and prints JSON."""

import base64
import io
import json
import sys
from importlib.util import find_spec
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from handbell.areas.helpline.photos.flaws import MOST_PIXELS, Flaw

MOST_MEMORY, MOST_CPU_SECONDS = 3 * 2**30, 40
LONGEST_SIDE, LONGEST_SIDE_TO_READ, SIDE_TO_JUDGE = 2000, 1280, 640
# On a scale of 255: the brightest part of a dark photo, and the steepest edge of a blurred one for its range.
DARKEST, SOFTEST_EDGE = 45, 0.14
WORTH_ORDERING = 0.8  # Text that is read less surely is only screened.


def develop(sent: bytes) -> dict[str, object]:
    """The picture alone, upright and of a modest size. It is drawn afresh, so no metadata comes with it."""
    formats = ["JPEG", "PNG", "WEBP"]
    if sent[4:8] == b"ftyp" and sent[8:11] in (b"hei", b"hev", b"mif", b"msf"):
        if not find_spec("pillow_heif"):
            return {"flaw": Flaw.NO_HEIC}
        import pillow_heif

        pillow_heif.register_heif_opener()
        formats = ["HEIF"]
    Image.MAX_IMAGE_PIXELS = None  # The limit below is lower.
    opened = Image.open(io.BytesIO(sent), formats=formats)
    opened.draft("RGB", (LONGEST_SIDE // 2, LONGEST_SIDE // 2))
    if opened.width * opened.height > MOST_PIXELS:
        return {"flaw": Flaw.TOO_LARGE}
    opened.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    upright = ImageOps.exif_transpose(opened).convert("RGBA")
    picture, out = Image.new("RGB", upright.size, "white"), io.BytesIO()
    picture.paste(upright, mask=upright)
    picture.save(out, "JPEG", quality=88)
    return {"jpeg": base64.b64encode(out.getvalue()).decode(), "flaw": _flaw_in(picture)}


def _flaw_in(picture: Image.Image) -> Flaw | None:
    grey = np.asarray(picture.convert("L").resize((SIDE_TO_JUDGE, SIDE_TO_JUDGE)), dtype=np.int16)
    darkest, brightest = np.percentile(grey, [0.1, 99.9])
    if brightest < DARKEST:
        return Flaw.DARK
    steepest = max(np.percentile(np.abs(np.diff(grey, axis=axis)), 99.95) for axis in (0, 1))
    return Flaw.BLURRED if steepest < SOFTEST_EDGE * (brightest - darkest) else None


def read(jpeg: bytes) -> dict[str, object]:
    from rapidocr import RapidOCR

    picture = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
    picture.thumbnail((LONGEST_SIDE_TO_READ, LONGEST_SIDE_TO_READ))
    quiet_and_small = {"Global.log_level": "critical", "EngineConfig.onnxruntime.intra_op_num_threads": 1}
    engine = RapidOCR(params=quiet_and_small)
    found: Any = engine(picture)
    lines, confidence = found.txts or (), float(min(found.scores or [0]))
    if len(lines) > 1 and confidence >= WORTH_ORDERING:
        in_order = _in_reading_order(engine, picture, found)
        lines, confidence = (in_order, confidence) if in_order else (lines, 0)
    return {"text": "\n".join(lines), "confidence": confidence}


def _in_reading_order(engine: Any, picture: Image.Image, found: Any) -> tuple[str, ...]:
    """A label held sideways or upside down is read line by line, but with "Do not" last.

    So find the turn at which the same words are read with no line flipped. There may be none.
    """
    width, height = np.ptp(found.boxes, axis=1).sum(axis=0)
    for turn in (0, 180) if width >= height else (90, 270):
        lines = engine(picture.rotate(turn, expand=True), use_cls=False).txts or ()
        if sorted("".join(lines).replace(" ", "")) == sorted("".join(found.txts).replace(" ", "")):
            return tuple(lines)
    return ()


def _limit_myself() -> None:
    if sys.platform == "linux":  # Elsewhere there is the parent's clock, and the limit on pixels.
        import resource

        for limit, most in ((resource.RLIMIT_AS, MOST_MEMORY), (resource.RLIMIT_CPU, MOST_CPU_SECONDS)):
            resource.setrlimit(limit, (most, most))


if __name__ == "__main__":
    _limit_myself()
    print(json.dumps({"develop": develop, "read": read}[sys.argv[1]](sys.stdin.buffer.read())))
