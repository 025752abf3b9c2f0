"""Grows a real table into a large one that keeps its gaps, and gives every row its own name and figures."""

import argparse
import csv
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
FIGURE = re.compile(r"(\$?)(\d+)(?:\.(\d+))?([KM%]?)")
YEAR = re.compile(r"1[89]\d\d|20[012]\d")


def word(number: int) -> str:
    """Another for each number."""
    rest, last = divmod(number, len(SYLLABLES))
    return (word(rest) if rest else "") + SYLLABLES[last]


def renamed(name: str, number: int, rng: random.Random) -> str:
    words = name.split(" ")
    words[rng.randrange(len(words))] = word(number + len(SYLLABLES)).capitalize()
    return " ".join(words)


def varied(cell: str, rng: random.Random) -> str:
    figure = FIGURE.fullmatch(cell)
    if not figure or YEAR.fullmatch(cell) or cell in ("0", "1"):
        return cell
    sign, whole, decimals, unit = figure.groups(default="")
    return f"{sign}{float(f'{whole}.{decimals}0') * rng.uniform(0.7, 1.3):.{len(decimals)}f}{unit}"


def grown(source: Path, subject: str, count: int, seed: int = 1) -> Iterator[list[str]]:
    with source.open(encoding="utf-8-sig", errors="ignore", newline="") as file:
        header, *rows = csv.reader(file)
    rng, named = random.Random(seed), header.index(subject)
    yield header
    for number in range(count):
        cells = enumerate(rng.choice(rows))
        yield [renamed(cell, number, rng) if place == named else varied(cell, rng) for place, cell in cells]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("subject", help="the column that names the rows")
    parser.add_argument("rows", type=int)
    args = parser.parse_args()
    csv.writer(sys.stdout).writerows(grown(args.table, args.subject, args.rows))
