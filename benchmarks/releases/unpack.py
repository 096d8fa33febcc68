"""Running a script under a release."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

RELEASES = ("7006c84", "c3e1b0e")
CHECKOUT = Path(__file__).parents[2]


def unpack(release: str, scratch: Path) -> Path:
    folder = scratch / release
    packed = subprocess.run(["git", "archive", release, "companion"], cwd=CHECKOUT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def start(code: Path, script: str, *arguments: object) -> subprocess.Popen[str]:
    """A script of this folder, with the `companion` that lies in `code`."""
    command = [sys.executable, str(Path(__file__).with_name(script)), *map(str, arguments)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(code), "PYTHONUTF8": "1"}, **pipes)


def run(code: Path, script: str, *arguments: object) -> str:
    with start(code, script, *arguments) as process:
        printed, _ = process.communicate()
    if process.returncode:
        sys.exit(f"{script} failed under {code.name}.")
    return printed
