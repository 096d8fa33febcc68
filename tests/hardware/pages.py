"""Reads the pages under hardware/."""

import re
from pathlib import Path

HARDWARE = Path(__file__).parents[2] / "hardware"


def text(name):
    return (HARDWARE / name).read_text(encoding="utf-8")


def table(page, heading):
    """The first table under a heading, as one dict a row."""
    below = text(page).split(f"# {heading}\n")[1]
    lines = re.search(r"(^\|.*\n)+", below, re.MULTILINE)[0].splitlines()
    names, _, *rows = ([cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines)
    return [dict(zip(names, row, strict=True)) for row in rows]


def number(cell):
    return float(re.search(r"\d[\d,.]*", cell)[0].replace(",", ""))
