"""Carries a page's pictures to the camera's process."""

import io
import time
from collections.abc import Callable

from companion.box.sender import Sender
from companion.errors import BadInput
from companion.refusals import Refused
from vision.worker.supervisor import CameraProcess

MOST_A_SECOND = 40
MOST_AHEAD = 1.0  # seconds
LONGEST_SIDE = 2048  # pixels


class PageCamera:
    """It never waits for a picture to be read, so no reply can tell anything of the dice. Any thread may call it."""

    def __init__(self, camera: CameraProcess, clock: Callable[[], float] = time.monotonic) -> None:
        self._camera, self._sender = camera, Sender("other-camera", MOST_AHEAD, clock)

    def post(self, jpeg: bytes, device: str) -> None:
        if self._camera.source != "page":
            raise Refused("not-the-camera")
        if max(_size(jpeg)) > LONGEST_SIDE:
            raise BadInput(f"A picture has at most {LONGEST_SIDE} pixels on a side.")
        self._sender.admit(device, 1 / MOST_A_SECOND)
        self._camera.show(jpeg)


def _size(jpeg: bytes) -> tuple[int, int]:
    """From its header: decoding is for the camera's process."""
    from PIL.JpegImagePlugin import JpegImageFile  # late, as most tables never need it

    try:
        if jpeg.rstrip(b"\0\r\n").endswith(b"\xff\xd9"):
            return JpegImageFile(io.BytesIO(jpeg)).size
    except (SyntaxError, OSError, ValueError):
        pass
    raise BadInput("That is not a whole JPEG picture.")
