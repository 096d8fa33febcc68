"""Fetches and prepares the model, unless it is there: python -m hearing.fetch [FOLDER]"""

import logging
import os
import shutil
import sys
from pathlib import Path

from filelock import FileLock

from hearing import models
from hearing.models import Model
from hearing.terms import HearingError

FILES = ("model.safetensors", "tokenizer.json")


def fetch(model: Model, folder: Path | None = None) -> Path:
    """Returns the prepared model's folder. Progress goes to standard error."""
    if not models.installed():
        raise HearingError(models.INSTALL)
    place = model.place(folder)
    if not models.is_whole(place):
        try:
            place.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(place.parent / f"{model.name}.lock"):
                if not models.is_whole(place):  # another process may have been at it
                    _make(model, place)
        except OSError as error:
            raise HearingError(f"Can't keep the model in {place.parent}: {error.strerror or error}.") from None
    return place


def _make(model: Model, place: Path) -> None:
    from hearing.model.prepare import prepare

    brought, fetched = place.with_name(model.name), place.with_name(f"{model.name}-fetched")
    source = brought if all((brought / name).is_file() for name in FILES) else _download(model, fetched, brought)
    shutil.rmtree(place, ignore_errors=True)
    place.mkdir()
    try:
        prepare(source / FILES[0], source / FILES[1], place)
    except (ValueError, KeyError, OverflowError, MemoryError):
        shutil.rmtree(place)
        raise HearingError(
            f"The files in {source} can't be read as {model.name}. Remove them, and try again."
        ) from None
    models.seal(place)
    shutil.rmtree(fetched, ignore_errors=True)


def _download(model: Model, into: Path, by_hand: Path) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # its buffers are larger than a small board's memory
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    try:
        hf_hub_download(f"openai/{model.name}", FILES[1], revision=model.revision, local_dir=into)
        print(f"Fetching {model.name} ({model.megabytes} MB) into {into.parent}, once", file=sys.stderr)
        hf_hub_download(f"openai/{model.name}", FILES[0], revision=model.revision, local_dir=into)
    except Exception as error:  # the client's errors differ from one release to the next
        if isinstance(error, OSError) and error.errno:
            raise
        raise HearingError(
            f"The model openai/{model.name} can't be fetched from Hugging Face. "
            f"Go online once, or put its {FILES[0]} and {FILES[1]} into {by_hand}."
        ) from None
    return into


if __name__ == "__main__":
    try:
        print(f"The model is in {fetch(models.chosen(), Path(sys.argv[1]) if sys.argv[1:] else None)}")
    except HearingError as error:
        sys.exit(str(error))
