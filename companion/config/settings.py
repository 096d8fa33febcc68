"""The one settings file, settings.toml in the data folder."""

import os
from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomli_w
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from companion.config.files import read_toml
from companion.errors import BadInput, MiaError, StorageError, UnknownWord
from companion.game.spelling import fold_keys, fold_word
from vision import sources
from vision.messages import CameraSettings

FILE_NAME = "settings.toml"
OWNER_ONLY = 0o600  # a stream's address may hold a password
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

    def __post_init__(self) -> None:
        used: dict[int, str] = {}
        for name, pin in asdict(self).items():
            if name != "chip" and used.setdefault(pin, name) != name:
                raise ValueError(f"{used[pin]} and {name} are both on pin {pin}")


class Settings(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """All of settings.toml. docs/setup.md describes each key."""

    host_names: tuple[str, ...] = ()  # further names that the page may be opened by
    camera: CameraSettings = CameraSettings()
    pins: Pins = Pins()


def load(data: Path) -> Settings:
    path = data / FILE_NAME
    if not path.exists():
        return Settings()
    typed = read_toml(path)
    try:
        return msgspec.convert(_fold(typed, Settings()), Settings, strict=False)
    except (msgspec.ValidationError, MiaError) as error:
        raise BadInput(f"{path}: {error}") from None


def in_force(data: Path, camera: str | None) -> Settings:
    """The stored settings, with the `--camera` flag in place of their source if it was given."""
    settings = load(data)
    try:
        source = sources.normalise(camera or settings.camera.source)
    except ValueError as error:
        raise BadInput(f"{'--camera' if camera else data / FILE_NAME}: {error}.") from None
    return replace(settings, camera=replace(settings.camera, source=source))


def save(data: Path, settings: Settings) -> None:
    """A power cut leaves the old file or the new one, never half of one."""
    draft = data / f"{FILE_NAME}.draft"
    try:
        draft.touch(OWNER_ONLY)
        with draft.open("wb") as file:
            tomli_w.dump(msgspec.to_builtins(settings), file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(data / FILE_NAME)
    except OSError as error:
        raise StorageError(error.strerror) from None


def _fold(typed: dict[str, Any], defaults: Struct) -> dict[str, Any]:
    """Keys and words in any letter case, and the nearest valid key for a misspelt one. Paths keep their case."""
    known, folded = asdict(defaults), {}
    for key, value in fold_keys(typed).items():
        if key not in known:
            raise UnknownWord("setting", key, known)
        if isinstance(known[key], Struct) and isinstance(value, dict):
            value = _fold(value, known[key])
        elif isinstance(value, str) and fold_word(value) in ("below", "above", "auto", "picamera2", "page", "none"):
            value = fold_word(value)
        folded[key] = value
    return folded
