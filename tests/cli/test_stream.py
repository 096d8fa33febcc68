"""`mia serve` as a process, set to a phone's stream from the page."""

import json
import stat
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import cv2
import pytest

from tests.support.phone import PASSWORD, Phone, at_rest
from tests.support.tables import FRAMES, Mia


def arguments_and_environments_below(pid):
    for task in Path(f"/proc/{pid}/task").iterdir():
        for child in (task / "children").read_text().split():
            yield Path(f"/proc/{child}/cmdline").read_bytes() + Path(f"/proc/{child}/environ").read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_stream_comes_back_after_a_drop_and_its_password_stays_in_the_data_folder(tmp_path):
    data = tmp_path / "data"
    frames = at_rest(cv2.imread(str(FRAMES / "rig0" / "02.jpg")))
    with Phone(frames) as phone, Mia.serve(data, stderr=subprocess.PIPE) as mia:
        said = [mia.ask("/api/setup", {"do": "stream", "source": phone.address.replace(PASSWORD, PASSWORD * 2)})]
        said += [mia.until(camera="missing"), mia.ask("/api/setup")]
        assert said[-1]["trouble"]["kind"] == "password"
        fields = {"source": f"{phone.host}/video", "name": "ann", "password": PASSWORD}
        said += [mia.ask("/api/setup", {"do": "stream", **fields}), mia.until(camera=None)]
        said += [mia.ask("/api/setup")]
        assert (said[-1]["picture"]["pips"], said[-1]["cameras"]["name"]) == ([1, 2], f"http://{phone.host}")
        [child] = arguments_and_environments_below(mia.process.pid)

        said += [mia.do("new", players=["Ann", "Ben"])]
        phone.silent = True
        said += [mia.until(camera="stalled", cup="offline")]
        phone.silent = False
        said += [mia.until(camera=None), mia.do("end")]
        with mia.open("/api/games/1/record") as answer:
            said += [answer.read().decode()]
        with mia.open("/api/games/1/report") as answer, zipfile.ZipFile(BytesIO(answer.read())) as report:
            reported = b"".join(map(report.read, report.namelist()))
        mia.process.terminate()
        printed = "".join(mia.process.communicate())

    assert f"http://{phone.host} refuses that name and password" in printed
    assert PASSWORD not in json.dumps(said) + printed + repr(child + reported)
    assert "Ann" in said[-1]
    assert PASSWORD in (data / "settings.toml").read_text()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (data, data / "settings.toml")] == [0o700, 0o600]
