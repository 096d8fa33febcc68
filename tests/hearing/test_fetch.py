"""Fetching, with a stand-in for Hugging Face's client. Nothing here goes online."""

import errno
import json
from pathlib import Path

import pytest

from hearing import models
from hearing.fetch import FILES, fetch
from hearing.terms import HearingError

pytestmark = pytest.mark.skipif(not models.installed(), reason=models.INSTALL)


@pytest.fixture(autouse=True)
def downloads(monkeypatch):
    asked = []

    def download(repository, name, *, revision, local_dir):
        asked.append((repository, name, revision))
        local_dir.mkdir(exist_ok=True)
        (local_dir / name).write_text("fetched")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    return asked


@pytest.fixture
def prepared_by_copying(monkeypatch):
    def prepare(weights, tokenizer, folder):
        (folder / "encoder.bin").write_bytes(weights.read_bytes())

    monkeypatch.setattr("hearing.model.prepare.prepare", prepare)


def test_it_is_fetched_once_at_its_revision_and_only_what_was_prepared_stays(
    tmp_path, downloads, prepared_by_copying, capsys
):
    place = fetch(tmp_path)
    assert fetch(tmp_path) == place
    assert sorted(downloads) == [("openai/whisper-base", name, models.REVISION) for name in FILES]
    assert [one for one in tmp_path.iterdir() if one.is_dir()] == [place]
    assert "290 MB" in capsys.readouterr().err


def test_files_in_the_named_folder_are_used_and_kept(tmp_path, downloads, prepared_by_copying):
    for name in FILES:
        (tmp_path / name).write_text("brought")
    assert (fetch(tmp_path) / "encoder.bin").read_text() == (tmp_path / FILES[0]).read_text() == "brought"
    assert downloads == []


@pytest.mark.parametrize("name", ["encoder.bin", "checksums.json"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_text("{}"), lambda file: file.write_text("7")])
def test_a_damaged_model_is_made_afresh(tmp_path, prepared_by_copying, name, damage):
    place = fetch(tmp_path)
    damage(place / name)
    assert not models.is_whole(place)
    assert models.is_whole(fetch(tmp_path))


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (RuntimeError("403"), "Go online once, or put its model.safetensors"),
        (ConnectionRefusedError(errno.ECONNREFUSED, "Connection refused"), "Go online once"),
        (OSError(errno.ENOSPC, "No space left on device"), "Can't keep the model in .*No space left"),
    ],
)
def test_a_failed_download_says_what_to_do(tmp_path, monkeypatch, error, words):
    def download(*_, **__):
        raise error

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    with pytest.raises(HearingError, match=words):
        fetch(tmp_path)


def indexed(index):
    text = json.dumps(index).encode()
    return len(text).to_bytes(8, "little") + text


@pytest.mark.parametrize("weights", [b"", b"version https://git-lfs", indexed({}), indexed(7)])
@pytest.mark.parametrize("tokenizer", ["<html>", "[]"])
def test_files_that_are_no_model_are_named(tmp_path, weights, tokenizer):
    (tmp_path / FILES[0]).write_bytes(weights)
    (tmp_path / FILES[1]).write_text(tokenizer)
    with pytest.raises(HearingError, match="can't be read as whisper-base"):
        fetch(tmp_path)
    assert not models.place(tmp_path).exists()


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(HearingError, match="Can't keep the model in"):
        fetch(tmp_path / "file" / "models")


def test_without_the_extra_it_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setattr(models, "EXTRA", ("no_such_module",))
    with pytest.raises(HearingError, match=r"pip install '\.\[hearing\]'"):
        fetch(tmp_path)


def test_a_named_folder_comes_before_the_environments(tmp_path, monkeypatch):
    monkeypatch.setenv(models.FOLDER_VARIABLE, str(tmp_path / "environment"))
    assert (models.place().parent.name, models.place(tmp_path).parent) == ("environment", tmp_path)
