"""Fetches and prepares the model, unless it is there: python -m hearing.fetch [FOLDER]"""

import errno
import logging
import os
import shutil
import sys
from pathlib import Path

from hearing import models
from hearing.terms import HearingError

FILES = ("model.safetensors", "tokenizer.json")
NO_ROOM = (errno.EACCES, errno.EDQUOT, errno.ENOSPC, errno.EROFS)  # the folder's fault, not the network's


def fetch(folder: Path | None = None) -> Path:
    """Returns the prepared model's folder. Progress goes to standard error."""
    if not models.installed():
        raise HearingError(models.INSTALL)
    place = models.place(folder)
    if not models.is_whole(place):
        from filelock import FileLock

        try:
            place.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(place.parent / f"{models.NAME}.lock"):
                if not models.is_whole(place):  # another process may have been at it
                    _make(place)
        except OSError as error:
            raise HearingError(f"Can't keep the model in {place.parent}: {error.strerror or error}.") from None
    return place


def _make(place: Path) -> None:
    from hearing.model.prepare import prepare

    brought, fetched = place.parent, place.with_name(f"{models.NAME}-fetched")
    source = brought if all((brought / name).is_file() for name in FILES) else _download(fetched)
    shutil.rmtree(place, ignore_errors=True)
    place.mkdir()
    try:
        prepare(source / FILES[0], source / FILES[1], place)
    except (ValueError, KeyError, TypeError, OverflowError, MemoryError):
        shutil.rmtree(place)
        raise HearingError(
            f"The files in {source} can't be read as {models.NAME}. Remove them, and try again."
        ) from None
    models.seal(place)
    shutil.rmtree(fetched, ignore_errors=True)


def _download(into: Path) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # its buffers are larger than a small board's memory
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    try:
        hf_hub_download(f"openai/{models.NAME}", FILES[1], revision=models.REVISION, local_dir=into)
        print(f"Fetching {models.NAME} ({models.MEGABYTES} MB) into {into.parent}, once", file=sys.stderr)
        hf_hub_download(f"openai/{models.NAME}", FILES[0], revision=models.REVISION, local_dir=into)
    except Exception as error:  # the client's errors differ from one release to the next
        if isinstance(error, OSError) and error.errno in NO_ROOM:
            raise
        raise HearingError(
            f"The model openai/{models.NAME} can't be fetched from Hugging Face. "
            f"Go online once, or put its {FILES[0]} and {FILES[1]} into {into.parent}."
        ) from None
    return into


if __name__ == "__main__":
    try:
        print(f"The model is in {fetch(Path(sys.argv[1]) if sys.argv[1:] else None)}")
    except HearingError as error:
        sys.exit(str(error))
