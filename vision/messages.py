"""What goes to and comes from the camera's process. Imports no OpenCV, so that the server process stays small."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from vision.reading import Reason, Side

Fraction = Annotated[float, Meta(ge=0, le=1)]
Positive = Annotated[float, Meta(gt=0)]
Fault = Literal["none", "starting", "missing", "stalled", "frozen"]

# Why the camera can't do something. The page has words for each.
Problem = Literal[
    "off",
    "starting",
    "not-found",
    "no-picamera2",
    "busy",
    "permission-linux",
    "permission-macos",
    "permission-windows",
    "file",
    "bad-address",
    "unreachable",
    "local-network",
    "password",
    "stream-busy",
    "still-picture",
    "no-ffmpeg",
    "no-video",
    "picture-size",
    "no-phone",
    "lagging",
    "stalled",
    "frozen",
    "no-focus",
    "no-exposure",
    "needs-dice",
    "no-window",
    "failed",
]
# What to change so that the picture shows two dice well.
Advice = Literal["no-dice", "dark", "bright", "glare", "far", "blurred", "numerals", "unclear"]


class CameraSettings(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The [camera] part of the settings."""

    source: str = "auto"  # see vision/sources.py; it may hold a password
    seen_from: Side = "below"
    window: tuple[Fraction, Fraction, Fraction] | None = None  # centre x / width, centre y / height, radius / height
    focus: Annotated[float, Meta(ge=0)] | None = None  # in the camera's own unit: 1/metres on a ribbon camera
    exposure: Positive | None = None  # in the camera's own unit: microseconds on a ribbon camera
    gain: Positive | None = None
    colour_gains: tuple[Positive, Positive] | None = None


class Rolled(Struct, frozen=True, tag=True):
    """A shake, then dice at rest. `dice` are the top faces, higher first, or None with a reason."""

    dice: tuple[int, int] | None
    reason: Reason | None = None
    photo: bytes = b""  # JPEG


class Changed(Struct, frozen=True, tag=True):
    """With no shake since the last roll, its dice became readable, show other faces, or can't be vouched for."""

    dice: tuple[int, int] | None
    reason: Reason | None = None
    photo: bytes = b""


class Away(Struct, frozen=True, tag=True):
    """The dice are out of sight or in motion. `Rolled`, `Changed` or `Back` follows once they rest."""


class Back(Struct, frozen=True, tag=True):
    """The dice that were away are the same roll, at rest again."""


class Uncovered(Struct, frozen=True, tag=True):
    """Just now the lid or the cup came off dice that stay where they lie. A peek may look the same."""


class Shown(Struct, frozen=True, tag=True):
    """The lid or the cup is off, and the latest roll's dice have lain open and untouched for over a second."""


class Opened(Struct, frozen=True, tag=True):
    """The cup was opened or raised and is back, on the same roll."""

    seconds: float = 0  # since it was opened or raised


class Health(Struct, frozen=True, tag=True):
    """Frames are arriving (no fault), or there is a gap in the view."""

    fault: Fault | None
    detail: str = ""  # the driver's own words, for the log and the doctor
    problem: Problem = "failed"  # the same for the set-up page, if there is a fault


Sighting = Rolled | Changed | Away | Back | Uncovered | Shown | Opened | Health


class ListedCamera(Struct, frozen=True):
    """A camera that is plugged in."""

    source: str
    name: str


class Snapshot(Struct, frozen=True, tag=True):
    """The newest frame, for setting up between games."""

    picture: bytes  # JPEG, with the window and the found dice drawn on it
    pips: list[int]  # of the sure faces, turned to the camera
    reason: Reason | None
    advice: Advice | None
    window: tuple[float, float, float] | None  # where a round window seems to be, in the units of the setting
    can_focus: bool = False
    can_expose: bool = False


class CameraError(Exception):
    """The camera is off or can't do what was asked. The sentence says why in English; the page words `kind`."""

    def __init__(self, sentence: str, kind: Problem = "failed") -> None:
        super().__init__(sentence)
        self.kind: Problem = kind


class Configure(Struct, frozen=True, tag=True):
    """The settings that the camera's process is to use from now on."""

    settings: CameraSettings
    device: str | None = None  # the stable name under which an earlier process found this source


class Ask(Struct, frozen=True, tag=True):
    """A job for the camera's process, which sends one `Answer`."""

    job: Literal["snapshot", "focus", "lock-exposure"]


class ListCameras(Struct, frozen=True, tag=True):
    """Asks for a `CameraList`, which nobody waits for."""


class Picture(Struct, frozen=True, tag=True):
    """The next picture from the page that is the camera."""

    jpeg: bytes


class CameraList(Struct, frozen=True, tag=True):
    """The cameras that are plugged in."""

    cameras: tuple[ListedCamera, ...]


class Beat(Struct, frozen=True, tag=True):
    """The camera's process is alive."""

    opening: bool = False  # it is about to open a camera or load a driver, which takes long
    device: str | None = None


class Answer(Struct, frozen=True, tag=True):
    """What an `Ask` gave: a snapshot, the settings now in force, or an error."""

    snapshot: Snapshot | None = None
    settings: CameraSettings | None = None
    error: str | None = None
    problem: Problem = "failed"


Request = Configure | Ask | ListCameras | Picture
Report = Sighting | Beat | Answer | CameraList
