import json
import shutil
from pathlib import Path

import cv2
import pytest

from companion.cli import main, read
from vision.reading import Reason
from vision.synth import Die, Make, Scene, render

FRAMES = Path(__file__).parents[1] / "frames" / "rig0"
FIVE_SIX, ONE_DIE, EMPTY, MOVING = (str(FRAMES / f"{number:02}.jpg") for number in (6, 27, 1, 17))


def test_json_has_one_line_a_picture_in_order(capsys):
    assert main(["read", "--json", "--from", "below", FIVE_SIX, ONE_DIE, EMPTY, MOVING]) == 0
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == [
        {"file": FIVE_SIX, "status": "ok", "faces": [5, 6], "roll": 21, "reason": None},
        {"file": ONE_DIE, "status": "wrong-count", "faces": [2], "roll": None, "reason": "one-die"},
        {"file": EMPTY, "status": "no-dice", "faces": [], "roll": None, "reason": "no-dice"},
        {"file": MOVING, "status": "unsure", "faces": [], "roll": None, "reason": "moving"},
    ]


@pytest.mark.parametrize(
    ("side", "path", "words"),
    [
        ("below", FIVE_SIX, "5 and 6 seen from below, so the roll is 21."),
        ("above", FIVE_SIX, "5 and 6 seen from above, so the roll is 65."),
        ("below", ONE_DIE, "One die, showing 2. A roll needs two dice."),
        ("below", MOVING, "Not sure. The dice are blurred. Let them come to rest, and hold the camera still."),
    ],
)
def test_plain_words(capsys, side, path, words):
    assert main(["read", "--from", side, path]) == 0
    assert capsys.readouterr().out == f"{path}: {words}\n"


def test_numerals_are_named_as_the_reason(tmp_path, capsys):
    path, make = str(tmp_path / "numerals.png"), Make(symbols=tuple("123456"))
    cv2.imwrite(path, render(Scene(dice=(Die(3, -17, 8, 20, make), Die(5, 16, -9, 65, make)))))
    assert main(["read", "--json", path]) == main(["read", path]) == 0
    as_json, words = capsys.readouterr().out.splitlines()
    assert json.loads(as_json) == {"file": path, "status": "unsure", "faces": [], "roll": None, "reason": "numerals"}
    assert "a numeral, a letter or a logo" in words


def test_wildcards_are_expanded_where_the_shell_leaves_them(tmp_path, capsys):
    (folder := tmp_path / "cup [1]").mkdir()
    copies = [str(shutil.copy(EMPTY, folder / name)) for name in ("b.jpg", "a.jpg")]
    assert main(["read", "--json", str(folder / "*.jpg"), str(folder / "*.png")]) == 1
    files = [json.loads(line)["file"] for line in capsys.readouterr().out.splitlines()]
    assert files == [*sorted(copies), str(folder / "*.png")]


def test_every_reason_has_advice():
    assert set(read.ADVICE) == set(Reason.__args__)


@pytest.fixture
def bad_files(tmp_path):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "two\nlines.jpg").write_text("not a picture")
    (tmp_path / "half.png").write_bytes(cv2.imencode(".png", cv2.imread(FIVE_SIX))[1].tobytes()[:9000])
    return [str(tmp_path / name) for name in ("missing.jpg", "empty.jpg", "two\nlines.jpg", "half.png")]


def test_a_bad_file_gets_one_line_and_the_others_are_read(capfd, bad_files):
    assert main(["read", *bad_files, FIVE_SIX]) == 1
    out, err = capfd.readouterr()
    assert "5 and 6" in out
    for line, cause in zip(err.splitlines(), ["no such file", "is empty", "not a JPEG", "cut short"], strict=True):
        assert cause in line


def test_a_bad_file_keeps_its_place_in_json(capsys, bad_files):
    assert main(["read", "--json", *bad_files, FIVE_SIX]) == 1
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["status"] for line in lines] == ["error"] * 4 + ["ok"]
    assert lines[1] == {
        "file": bad_files[1],
        "status": "error",
        "faces": [],
        "roll": None,
        "reason": "the file is empty",
    }


def test_drawings_overwrite_nothing(tmp_path):
    inputs = [tmp_path / name for name in ("a.jpg", "a.jpeg", "a-read.png")]
    for path in inputs:
        shutil.copy(FIVE_SIX, path)
    assert main(["read", "--out", str(tmp_path), *map(str, inputs)]) == 0
    assert all(path.read_bytes() == Path(FIVE_SIX).read_bytes() for path in inputs)
    drawings = set(tmp_path.iterdir()) - set(inputs)
    assert {path.name for path in drawings} == {"a-read-2.png", "a-read-3.png", "a-read-read.png"}
    drawn_on = (cv2.imread(str(drawings.pop())) != cv2.imread(FIVE_SIX)).any(axis=2)
    assert drawn_on[280:400].sum() > 1000, "the dice lie in the lower half"
    assert not drawn_on[:200].any()


def test_a_folder_that_cannot_be_made_loses_no_reading(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["read", "--out", str(tmp_path / "taken"), FIVE_SIX]) == 1
    out, err = capsys.readouterr()
    assert "5 and 6" in out
    assert "can't be saved" in err


def test_only_a_long_run_shows_progress(capsys):
    assert list(read.with_progress(["a", "b", "c"], iter([0, 0, 0.1, 0.2]).__next__)) == ["a", "b", "c"]
    assert capsys.readouterr().err == ""
    assert list(read.with_progress(["a", "b", "c"], iter([0, 0, 1, 3, 3]).__next__)) == ["a", "b", "c"]
    assert capsys.readouterr() == ("", "Read 2 of 3 pictures\n")
