"""The pictures that a phone's page sends to the table."""

from vision.cameras import jpeg
from vision.cameras.base import PATIENCE, Camera, Stalled
from vision.cameras.draining import Newest
from vision.watcher.frames import Frame

INBOX = Newest[bytes]()  # filled from the pipe of the camera's process


class PageCamera(Camera):
    """Only the newest picture is decoded."""

    frozen_after = 5.0
    repeats_frames = True

    def __init__(self) -> None:
        INBOX.take(0)  # one from before the gap

    def read(self, patience: float = PATIENCE) -> Frame:
        if (picture := INBOX.take(patience)) is None:
            raise Stalled("No phone is sending pictures: scan the camera's code, and keep its page open", "no-phone")
        return jpeg.decoded(picture)

    def close(self) -> None:
        """The phone goes on sending."""
