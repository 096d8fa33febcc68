"""Asks pip whether each kind of computer gets every dependency as a wheel, so that nothing is compiled there.

    python -m tools.check_wheels [PYTHON_VERSION ...]

It installs nothing, but may download some hundred megabytes. Exits with 1 if a wheel is missing.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

PYTHONS = ("3.11", "3.13")
NAMED = ("opencv-python-headless", "cryptography", "onnxruntime")  # whose versions differ most between computers


class Computer(NamedTuple):
    name: str
    system: str
    machine: str
    tags: tuple[str, ...]  # pip adds those of older versions of macOS, but not of glibc
    hears: bool = True  # the extra `hearing` is promised too


# pip reads the markers of indirect dependencies as for this computer, and would miss these.
INDIRECT = {"darwin": ["pyobjc-framework-AVFoundation"]}
COMPUTERS = (
    Computer("macOS 12, Intel", "darwin", "x86_64", ("macosx_12_0_x86_64",), hears=False),  # no onnxruntime
    Computer("macOS 12, ARM", "darwin", "arm64", ("macosx_12_0_arm64",), hears=False),
    Computer("macOS 13, Intel", "darwin", "x86_64", ("macosx_13_0_x86_64",)),
    Computer("macOS 13, ARM", "darwin", "arm64", ("macosx_13_0_arm64",)),
    Computer("Windows, x86-64", "win32", "AMD64", ("win_amd64",)),
    Computer("Windows, ARM", "win32", "ARM64", ("win_arm64",), hears=False),  # no soxr
    Computer("Pi", "linux", "aarch64", ("manylinux2014_aarch64", *(f"manylinux_2_{n}_aarch64" for n in range(17, 37)))),
)


def resolve(computer: Computer, python: str, requirements: list[str]) -> tuple[bool, str]:
    """Whether pip finds wheels, and the versions that it chose or its complaint."""
    there = {"sys_platform": computer.system, "platform_machine": computer.machine, "python_version": python}
    parsed = map(Requirement, requirements)
    wanted = [f"{one.name}{one.specifier}" for one in parsed if not one.marker or one.marker.evaluate(there)]
    with tempfile.TemporaryDirectory() as nowhere:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--dry-run", "--report=-", f"--target={nowhere}"]
        pip += ["--only-binary=:all:", f"--python-version={python}", *(f"--platform={tag}" for tag in computer.tags)]
        done = subprocess.run(
            [*pip, *wanted, *INDIRECT.get(computer.system, [])], capture_output=True, encoding="utf-8"
        )
    if done.returncode:
        return False, [line for line in done.stderr.splitlines() if line.startswith("ERROR")][-1]
    chosen = (one["metadata"] for one in json.loads(done.stdout)["install"])
    return True, ", ".join(f"{one['name']} {one['version']}" for one in chosen if one["name"] in NAMED)


def main() -> int:
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    plain, hearing = project["dependencies"], project["optional-dependencies"]["hearing"]
    failed = False
    for python in sys.argv[1:] or PYTHONS:
        for computer in COMPUTERS:
            found, words = resolve(computer, python, plain + hearing if computer.hears else plain)
            install = ".[hearing]" if computer.hears else "."
            print(f"{'ok' if found else 'FAIL':4}  {computer.name}, Python {python}, {install}: {words}", flush=True)
            failed |= not found
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
