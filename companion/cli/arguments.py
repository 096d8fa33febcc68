"""The `mia` command: arguments only. Each subcommand is imported late, so that none loads what it doesn't use."""

import argparse
import io
import logging
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from companion.cli import memory
from companion.errors import MiaError, printable
from hearing.terms import LANGUAGES

if TYPE_CHECKING:
    from companion.app import Options

PORT, SECURE_PORT = 8021, 8443


class _PrintableLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(printable, super().format(record).split("\n")))


def main(argv: list[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    logging.basicConfig(handlers=[handler := logging.StreamHandler()])
    handler.setFormatter(_PrintableLines())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names come in any script, terminals don't
    try:
        return _run(args)
    except MiaError as refusal:
        print(f"mia: {refusal}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        if not memory.ran_out(error):
            raise
    # Only here, once the traceback has let go of what filled the memory.
    print(f"mia: {memory.ADVICE}", file=sys.stderr)
    return 2


def _run(args: argparse.Namespace) -> int:
    match args.command:
        case "demo":
            from companion.cli import demo

            return demo.run(args.port, args.data)
        case "serve":
            from companion.cli import serve

            return serve.run(_options(args))
        case "doctor":
            from companion.cli import doctor

            return doctor.run(_options(args), hands_on=sys.stdin.isatty())
        case "read":
            from companion.cli import read

            return read.run(args.images, as_json=args.json, seen_from=args.seen_from, out=args.out)
        case "watch":
            from companion.cli import watch

            return watch.run(args.video, as_json=args.json, seen_from=args.seen_from, slow=args.slow)
        case "listen":
            from companion.cli import listen

            return listen.run(args.sound, as_json=args.json, language=args.language, slow=args.slow, model=args.model)
        case _:
            from companion.cli import replay

            return replay.run(args.record, as_json=args.json)


def _options(args: argparse.Namespace) -> "Options":
    from companion.app import Options

    secure_ports = (SECURE_PORT, 0) if args.secure_port is None else (args.secure_port,)
    return Options(args.data, args.camera, args.pins, args.host, args.port, args.rules, secure_ports, args.model)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mia", description="A referee for the dice game Mia.")
    parser.add_argument("--version", action="version", version=f"Mia Companion {version('mia-companion')}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, does: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")

    demo = command("demo", "play in the browser, with no hardware")
    demo.add_argument("--port", type=_port, default=PORT, help="default: %(default)s")
    demo.add_argument("--data", type=_folder, metavar="DIR", help="keep the games here; default: keep nothing")

    tables = command("serve", "run the table"), command("doctor", "check each part, and say how to mend it")
    for table in tables:
        table.add_argument(
            "--camera", metavar="auto|page|picamera2|DEVICE|ADDRESS|FILE|none", help="default: as set up"
        )
        table.add_argument("--pins", choices=("auto", "mock", "none"), default="auto", help="default: %(default)s")
        table.add_argument("--host", default="0.0.0.0", help="default: every address of this computer")
        table.add_argument("--port", type=_port, default=PORT, help="default: %(default)s")
        table.add_argument(
            "--secure-port", type=_port, metavar="PORT", help=f"for HTTPS; default: {SECURE_PORT}, or any free one"
        )
        data = user_data_path("mia-companion", appauthor=False)
        table.add_argument("--data", type=_folder, default=data, metavar="DIR", help="default: %(default)s")
        table.add_argument("--rules", type=Path, metavar="FILE", help="the default house rules, in TOML")

    read = command("read", "read the dice in photos")
    read.add_argument("images", nargs="+", metavar="IMAGE")
    read.add_argument("--json", action="store_true", help="one line of JSON an image")
    read.add_argument("--out", type=Path, metavar="DIR", help="draw what was found, into this folder")

    watch = command("watch", "follow the cup in a film")
    watch.add_argument("video", type=Path, metavar="VIDEO")
    watch.add_argument("--json", action="store_true", help="one line of JSON a sighting")
    watch.add_argument("--slow", type=_factor, default=1, metavar="N", help="act as a processor N times slower")

    for one in (read, watch):
        one.add_argument(
            "--from", dest="seen_from", choices=("below", "above"), default="below", help="where the camera is (below)"
        )

    listen = command("listen", "hear the bids in a recording")
    listen.add_argument("sound", type=Path, metavar="SOUND", help="a WAV, FLAC, Ogg or MP3 file")
    listen.add_argument("--json", action="store_true", help="one line of JSON for each thing heard")
    listen.add_argument("--language", type=str.lower, choices=LANGUAGES, default="en", help="default: %(default)s")
    listen.add_argument("--slow", type=_factor, default=1, metavar="N", help="act as a processor N times slower")

    for one in (*tables, listen):
        one.add_argument("--model", type=_folder, metavar="DIR", help="keep the model that hears bids in this folder")

    replay = command("replay", "judge a game's record")
    replay.add_argument("record", type=Path, metavar="RECORD")
    replay.add_argument("--json", action="store_true", help="one line of JSON a command: the view, or an error")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _factor(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not 0 < float(text) <= 1000:
        raise argparse.ArgumentTypeError("N is a number above 0 and up to 1000, such as 15")
    return float(text)


def _folder(text: str) -> Path:
    path = Path(text).absolute()
    try:
        path.stat()
    except (FileNotFoundError, PermissionError):
        return path
    except OSError as error:
        raise argparse.ArgumentTypeError(f"that can't be a folder: {error.strerror}") from None
    if path.is_file():
        raise argparse.ArgumentTypeError(f"{printable(text)} is a file, not a folder")
    return path
