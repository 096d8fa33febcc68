"""What can be checked without root. hardware/check-install.sh runs the real thing."""

import subprocess

import pytest

from hearing.models import FOLDER_VARIABLE
from tests.hardware.pages import HARDWARE, text


def install(*arguments):
    return subprocess.run([HARDWARE / "install.sh", *arguments], capture_output=True, text=True, timeout=20)


@pytest.mark.parametrize("command", ["upgrade", "hotspot", "no-hotspot", "uninstall"])
def test_help_and_manual_name_each_command(command):
    result = install("--help")
    assert result.returncode == 0
    assert command in result.stdout
    assert f"install.sh {command}" in text("install.md")


@pytest.mark.parametrize("arguments", [["instal"], [""], ["--help", "me"], ["hotspot", "Red", "Lion"]])
def test_a_wrong_command_is_named_and_nothing_is_done(arguments):
    result = install(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert f'"{" ".join(arguments)}" is not one of these' in result.stderr


def test_the_service_and_the_doctor_look_where_the_installer_puts_the_model():
    assert "readonly PREFIX=/opt/mia\nreadonly MODELS=$PREFIX/models\n" in text("install.sh")
    assert f"Environment={FOLDER_VARIABLE}=/opt/mia/models\n" in text("mia.service")
    assert "--model /opt/mia/models " in text("mia-doctor")
