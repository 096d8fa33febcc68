"""The one settings file."""

from typing import Annotated

from msgspec import Meta, Struct

from vision.messages import CameraSettings

Pin = Annotated[int, Meta(ge=0, le=27)]


class Pins(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """BCM numbers, as in hardware/wiring.md."""

    bid: Pin = 17
    lift: Pin = 27
    ready: Pin = 22
    ring: Pin = 23
    dial_a: Pin = 24
    dial_b: Pin = 25
    chip: Annotated[int, Meta(ge=0)] | None = None  # N of /dev/gpiochipN; found by its label if left out


class Settings(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    camera: CameraSettings = CameraSettings()
    pins: Pins = Pins()
