"""Writes a database and records into tests/fixtures, with what they must give. Never remake those of a release."""

import argparse
import json
import tempfile
from pathlib import Path

from benchmarks.releases.unpack import CHECKOUT, run, unpack


def as_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def main(release: str | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        made = json.loads(run(unpack(release, Path(scratch)) if release else CHECKOUT, "sample.py"))
    suffix = f"-{release}" if release else ""
    expected = ",\n".join(f"{as_line(key)}: {as_line(value)}" for key, value in made["expected"].items())
    files = {
        f"format-{made['database']}{suffix}.sql": made["sql"],
        f"format-{made['database']}{suffix}.json": f"{{\n{expected}\n}}\n",
        f"records-{made['record']}{suffix}.jsonl": "".join(f"{as_line(game)}\n" for game in made["records"]),
    }
    for name, text in files.items():
        (CHECKOUT / "tests" / "fixtures" / name).write_text(text, encoding="utf-8")
        print(f"tests/fixtures/{name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", help="a commit to run in place of today's code")
    main(parser.parse_args().release)
