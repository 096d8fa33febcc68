"""`mia replay`, `mia doctor`, and the files that people type."""

import json

import pytest

from companion.app import Options
from companion.cli import doctor, main
from companion.config import settings
from companion.config.rule_sets import load_rules
from companion.errors import MiaError
from companion.game.rules import PRESETS
from companion.store import DataLock
from tests.support.tables import FRAMES
from vision.messages import CameraSettings

RECORD = """\
{"do": "new", "players": ["Ann", "Zoë"], "rules": {"lives": 1}}
{"do": "roll", "dice": [5, 4]}
{"do": "bid", "value": 62}
{"do": "lift"}
"""
AS_SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
    "spreadsheet": lambda text: text.replace("62", "62.0").replace(" = ", "\u00a0= ").encode(),
    "capitals": lambda text: text.replace('"do": "lift"', '"DO": "Lift"').replace("lives", "Lives").encode(),
}


def written(tmp_path, content, name="file"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path / name


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_replay_tells_the_game_however_the_record_was_saved(tmp_path, capsys, save):
    assert main(["replay", str(written(tmp_path, save(RECORD)))]) == 0
    assert capsys.readouterr().out.partition(": ")[2] == (
        "Zoë lifts Ann's 62 and finds 54. A bluff: Ann pays 1.\nZoë wins. Lives: Ann 0, Zoë 1.\n"
    )


def test_replay_accounts_for_every_drink(tmp_path, capsys):
    turns = [f'{{"do": "roll", "dice": [4, 4]}}\n{{"do": "bid", "value": {bid}}}' for bid in (32, 55, 44, 66)]
    lines = ['{"do": "new", "players": ["Ann", "Ben"], "rules": "mexicali"}', *turns, '{"do": "lift"}']
    main(["replay", str(written(tmp_path, "\n".join(lines)))])
    assert capsys.readouterr().out.splitlines() == [
        "Line 3: Ann bids a social: everybody pays 1.",
        "Line 7: Ann owns up and pays 1.",
        "Line 10: Ann lifts Ben's 66 and finds 44, against the 44 before it. It holds: Ann pays 1.",
        "Not finished. Penalties: Ann 3, Ben 1.",
    ]


def test_replay_json_prints_a_line_a_command_and_goes_on_after_a_refusal(tmp_path, capsys):
    lines = RECORD.splitlines()
    lines[2:2] = ['{"do": "lift"}', "nonsense", '{"do": "bid", "value": 31, "at": 1}']
    assert main(["replay", "--json", str(written(tmp_path, "\n".join(lines)))]) == 1
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line.get("seq") or line["kind"] for line in printed] == [
        1,
        2,
        "nothing-to-lift",
        "malformed",
        "stale",
        3,
        4,
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "No such file"), (b"", "is empty"), (b"\n\xe9", "line 2: this is not UTF-8"), (b" " * 10_000_001, "limit")],
    ids=["missing", "empty", "latin-1", "huge"],
)
def test_a_record_that_cannot_be_read_gets_one_line(tmp_path, capsys, content, words):
    assert main(["replay", str(tmp_path / "absent" if content is None else written(tmp_path, content))]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert words in line


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_a_rules_file_however_it_was_saved(tmp_path, save):
    text = 'preset = "mexicali"\nlives = "none"\n[specials]\n21 = "make-rule"\n31 = "Reverse"\n32 = "social"\n'
    assert load_rules(written(tmp_path, save(text))) == PRESETS["mexicali"]


@pytest.mark.parametrize(
    ("text", "words"), [("lifes = 3", 'mean "lives"'), ("preset = mia", "line 1"), ("", "no rules")]
)
def test_a_bad_rules_file_stops_the_start_with_its_cause(tmp_path, capsys, text, words):
    assert main(["serve", "--data", str(tmp_path), "--rules", str(written(tmp_path, text))]) == 2
    assert words in capsys.readouterr().err


def test_settings_are_read_as_typed_and_saved_whole(tmp_path):
    text = (
        '\ufeffHost-Names = ["bar"]\r\n[Camera]\r\nSeen_From = "Above"\r\nsource = "/dev/My Cam"\r\n[pins]\r\nbid = "5"'
    )
    written(tmp_path, text, "settings.toml")
    typed = settings.load(tmp_path)
    assert typed == settings.Settings(("bar",), CameraSettings("/dev/My Cam", "above"), settings.Pins(bid=5))
    settings.save(tmp_path, typed)
    assert settings.load(tmp_path) == typed


@pytest.mark.parametrize(
    ("text", "words"),
    [("[pins]\nbit = 5", 'mean "bid"'), ("[pins]\nbid = 27", "bid and lift are both"), ("[pins]\nbid = 99", "<= 27")],
)
def test_bad_settings_name_the_cause(tmp_path, text, words):
    written(tmp_path, text, "settings.toml")
    with pytest.raises(MiaError, match=words):
        settings.load(tmp_path)


@pytest.mark.parametrize("given_in", ["--camera", "settings.toml"])
def test_a_bad_address_stops_the_start_without_showing_its_password(tmp_path, capsys, given_in):
    address = "htp://ann:hunter2@phone.test/video"
    written(tmp_path, f'[camera]\nsource = "{address}"', "settings.toml")
    assert main(["serve", "--data", str(tmp_path), *["--camera", address] * (given_in == "--camera")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith(f"{given_in}: A camera's address begins with http:// or rtsp://.")
    assert "hunter2" not in line


def check(capsys, data, camera, **how):
    status = doctor.run(
        Options(data, str(camera), how.pop("pins", "mock"), "127.0.0.1", 0), **{"hands_on": False} | how
    )
    return status, capsys.readouterr().out


def test_the_doctor_passes_a_working_table(tmp_path, capsys):
    status, said = check(capsys, tmp_path, FRAMES / "rig0" / "02.jpg")
    assert (status, "ok    Camera" in said, "ok    Buttons" in said) == (0, True, True)


def test_the_doctor_says_what_to_do_about_each_failure(tmp_path, capsys):
    written(tmp_path, b"x" * 5000, "games.sqlite3")
    status, said = check(capsys, tmp_path, tmp_path / "absent.jpg")
    assert (status, "FAIL  Database" in said, "absent.jpg. Give another --camera" in said) == (1, True, True)


def test_the_doctors_test_roll_catches_a_camera_mounted_above(tmp_path, capsys, monkeypatch):
    typed = iter(["6 6", "2 1", ""])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    status, said = check(capsys, tmp_path, FRAMES / "rig0" / "02.jpg", pins="none", hands_on=True)
    assert (status, "seen_from" in said) == (1, True)


def test_the_doctor_leaves_a_running_table_its_camera(tmp_path, capsys):
    lock = DataLock(tmp_path)
    lock.acquire()
    assert "the table is running" in check(capsys, tmp_path, "auto")[1]
    lock.release()


@pytest.mark.parametrize(
    "line",
    [
        "rolls = 0x" + "f" * 5000,
        "lives" + ".a" * 20_000 + " = 1",
        "lives" + ".a" * 900 + " = 1",
        "rolls = 0x" + "f" * 1900,
    ],
    ids=["hex", "dotted", "less dotted", "less hex"],
)
def test_a_rules_file_past_a_limit_is_refused_in_one_line(tmp_path, capsys, line):
    assert main(["serve", "--data", str(tmp_path / "data"), "--rules", str(written(tmp_path, line))]) == 2
    [said] = capsys.readouterr().err.splitlines()
    assert "file" in said and len(said) < 400


def test_no_escape_code_from_a_file_reaches_the_terminal(tmp_path, capsys):
    code, data = "\\u001b[2J\\u009b", tmp_path / "data"
    main(["replay", str(written(tmp_path, f'{RECORD}{{"do": "{code}"}}\n{{"do": "leave", "player": "{code}"}}'))])
    main(["serve", "--data", str(data), "--rules", str(written(tmp_path, f'"{code}" = 1'))])
    written(data, f'[camera]\nsource = "{code}"\n"{code}" = 1', "settings.toml")
    main(["doctor", "--data", str(data), "--pins", "none", "--port", "0"])
    said = "".join(capsys.readouterr())
    assert said.count("x1b[2") >= 3 and not {"\x1b", "\x9b"} & set(said)


@pytest.mark.parametrize("name", ["x" * 300, "file/below"], ids=["too long", "in a file"])
def test_a_data_folder_that_cannot_be_is_refused(tmp_path, capsys, name):
    written(tmp_path, "")
    with pytest.raises(SystemExit):
        main(["serve", "--data", str(tmp_path / name)])
    assert "can't be a folder" in capsys.readouterr().err


def test_replay_tells_a_verdict_whose_bid_was_never_told(tmp_path, capsys):
    record = RECORD.replace("1}", '1, "bids": "spoken"}').replace('{"do": "bid", "value": 62}\n', "")
    assert main(["replay", str(written(tmp_path, record + '{"do": "enter", "holds": false}'))]) == 0
    assert "Zoë lifts Ann's untold bid and finds 54. A bluff" in capsys.readouterr().out
