"""A Raspberry Pi camera module, through picamera2."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from msgspec.structs import replace

from vision.cameras.base import PATIENCE, RATE, SIZE, Camera, Stalled, fitted
from vision.messages import CameraError, CameraSettings, ListedCamera
from vision.watcher.frames import Frame

MANUAL_FOCUS = 0  # libcamera's AfMode
SPARE_HIGHLIGHTS = 1  # its AeConstraintMode. The usual one aims at the mean, which blows out white dice in a black cup
LONGEST_EXPOSURE = 30_000  # microseconds; beyond it the gain rises instead
# 1 / metres, from the lens to the dice in the printed box. Left alone, the lens starts at 1 m.
WIDE_FOCUS, NARROW_FOCUS = 17.2, 9.5

# The smallest mode that sees the whole sensor. Left alone, picamera2 picks one that crops the cup.
FULL_VIEW = {
    "ov5647": {"output_size": (1296, 972), "bit_depth": 10},
    "imx219": {"output_size": (1640, 1232), "bit_depth": 10},
    "imx477": {"output_size": (2028, 1520), "bit_depth": 12},
    "imx708": {"output_size": (2304, 1296), "bit_depth": 10},
}


def plugged_in() -> list[ListedCamera]:
    with suppress(CameraError):
        return [ListedCamera("picamera2", f"Raspberry Pi {_model(_picamera2())}")]
    return []


class RibbonCamera(Camera):
    """The first camera module. A control that its sensor lacks is left out."""

    device = "picamera2"

    def __init__(self, settings: CameraSettings) -> None:
        picamera2 = _picamera2()
        model = _model(picamera2)
        with _driver_errors():
            self._camera = picamera2()  # USB cameras are listed last
        try:
            self._start(model, settings)
        except CameraError:
            self.close()
            raise

    def read(self, patience: float = PATIENCE) -> Frame:
        with _driver_errors():
            return fitted(self._camera.capture_array("main", wait=patience))

    def close(self) -> None:
        # A capture that timed out is still queued, and stopping would wait behind it.
        for step in (self._camera.cancel_all_and_flush, self._camera.stop, self._camera.close):
            with suppress(RuntimeError, OSError):
                step()

    def focus_range(self) -> tuple[float, float]:
        if not self.can_focus:
            return super().focus_range()
        far, near, _ = self._camera.camera_controls["LensPosition"]
        return far, near

    def set_focus(self, position: float) -> None:
        far, near = self.focus_range()
        self._set(AfMode=MANUAL_FOCUS, LensPosition=min(max(position, far), near))

    def free_exposure(self) -> None:
        self._set(AeEnable=True, AwbEnable=True, ExposureTime=0, AnalogueGain=0)  # zero means automatic

    def hold_exposure(self, settings: CameraSettings, factor: float = 1) -> CameraSettings:
        with _driver_errors():
            chosen = self._camera.capture_metadata(wait=PATIENCE)
        least_gain, most_gain, _ = self._camera.camera_controls["AnalogueGain"]
        light = chosen["ExposureTime"] * chosen["AnalogueGain"] * factor
        exposure = min(light / least_gain, LONGEST_EXPOSURE)  # time before gain, which adds noise
        colour = chosen.get("ColourGains")  # a mono sensor has none
        settings = replace(
            settings,
            exposure=float(max(round(exposure), 1)),
            gain=round(min(light / exposure, most_gain), 3),
            colour_gains=tuple(colour) if colour else None,
        )
        self._expose(settings)
        return settings

    def _start(self, model: str, settings: CameraSettings) -> None:
        with _driver_errors():
            configuration = self._camera.create_preview_configuration(
                main={"size": SIZE, "format": "RGB888"},  # which arrives as BGR
                sensor=dict(FULL_VIEW.get(model.partition("_")[0]) or self._probe_full_view()),
                controls={"FrameRate": RATE},
                queue=False,
            )
            self._camera.configure(configuration)  # resets the controls, so they come after it
            self.can_focus = "LensPosition" in self._camera.camera_controls
            self.can_expose = {"ExposureTime", "AnalogueGain"} <= self._camera.camera_controls.keys()
            if self.can_focus:
                usual = WIDE_FOCUS if "wide" in model else NARROW_FOCUS
                self.set_focus(usual if settings.focus is None else settings.focus)
            self._set(AeConstraintMode=SPARE_HIGHLIGHTS)
            self._expose(settings)
            self._camera.start()

    def _probe_full_view(self) -> dict[str, Any]:
        """Only for an unknown sensor: `sensor_modes` takes buffers for each mode, more than a Zero 2 W may have."""

        def rank(mode: dict[str, Any]) -> tuple[int, int]:
            (*_, seen_width, seen_height), (width, height) = mode["crop_limits"], mode["size"]
            return -seen_width * seen_height, width * height

        best = min((mode for mode in self._camera.sensor_modes if "crop_limits" in mode), key=rank)
        return {"output_size": best["size"], "bit_depth": best["bit_depth"]}

    def _expose(self, settings: CameraSettings) -> None:
        self._set(ExposureTime=settings.exposure and round(settings.exposure), AnalogueGain=settings.gain)
        if settings.colour_gains:
            self._set(AwbEnable=False, ColourGains=settings.colour_gains)

    def _set(self, **controls: object) -> None:
        """picamera2 raises for a control that the sensor lacks."""
        with _driver_errors():
            known = self._camera.camera_controls
            self._camera.set_controls({name: to for name, to in controls.items() if name in known and to is not None})


def _picamera2() -> Any:
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        advice = "on a Pi, apt install python3-picamera2"
        raise CameraError(f"picamera2 is not installed: {advice}", "no-picamera2") from error
    except ValueError as error:
        advice = "the system's own numpy, not one from pip"
        raise CameraError(f"picamera2 needs {advice} ({error})", "no-picamera2") from error
    return Picamera2


def _model(picamera2: Any) -> str:
    """The sensor's name, such as imx708_wide."""
    with _driver_errors():
        modules = [found for found in picamera2.global_camera_info() if "/usb" not in found["Id"]]
    if not modules:
        raise CameraError("No camera module found: check its ribbon cable", "not-found")
    return str(modules[0]["Model"])


@contextmanager
def _driver_errors() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise Stalled("The camera module has stopped sending pictures: check its ribbon cable") from error
    except (RuntimeError, IndexError, OSError, ValueError) as error:
        raise CameraError(f"The camera module failed, or another program is using it: {error}", "busy") from error
