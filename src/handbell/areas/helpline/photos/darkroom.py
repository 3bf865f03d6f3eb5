"""Having a file made into a safe photo, and read. Whatever the file does to the child, the server carries on."""

import base64
import json
import logging
import os
import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from handbell.areas.helpline.photos.flaws import MOST_BYTES, Flaw
from handbell.core import locking

log = logging.getLogger(__name__)

MOST_SECONDS = 45
# The child gets none of the server's keys.
_PASSED_ON = ("PATH", "PYTHONPATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "HOME", "TMPDIR", "TEMP")
_SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1", "ORT_DISABLE_TELEMETRY": "1"}


@dataclass(frozen=True)
class Print:
    jpeg: bytes = b""
    flaw: Flaw | None = None
    text: str = ""
    confidence: float = 0
    unchecked: bool = False  # Its text should have been read, and could not be.


def can_read() -> bool:
    return find_spec("rapidocr") is not None


def develop(sent: bytes) -> Print:
    if len(sent) > MOST_BYTES:
        return Print(flaw=Flaw.TOO_LARGE)
    made = _in_child("develop", sent) or {"flaw": Flaw.NO_PICTURE}
    jpeg, flaw = base64.b64decode(made.get("jpeg", "")), Flaw(made["flaw"]) if made["flaw"] else None
    if not jpeg or not can_read():
        return Print(jpeg, flaw)
    found = _in_child("read", jpeg)
    if found is None:
        return Print(jpeg, flaw, unchecked=True)
    return Print(jpeg, flaw, found["text"], found["confidence"])


def _in_child(task: str, content: bytes) -> dict[str, Any] | None:
    assert not locking.is_held(), "A photo must never hold up other writes."
    command = [sys.executable, "-P", "-m", f"{__package__}.child", task]
    env = {name: os.environ[name] for name in _PASSED_ON if name in os.environ} | _SETTINGS
    try:
        done = subprocess.run(
            command, input=content, env=env, capture_output=True, timeout=MOST_SECONDS, check=True
        )
        return dict(json.loads(done.stdout))
    except (subprocess.SubprocessError, OSError, ValueError) as error:
        said = getattr(error, "stderr", None) or b""
        log.warning("Could not %s a photo: %s", task, said.splitlines()[-1:] or error)
        return None
