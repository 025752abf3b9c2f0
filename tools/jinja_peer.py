"""Prints a line for each row of a CSV by a Jinja2 template, as fast as a user would make it."""

import argparse
import csv
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment


def rows_of(table: Path) -> Iterator[dict[str, str]]:
    with table.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)


def main(table: Path, source: Path, measure: str | None) -> None:
    environment = Environment()
    environment.filters["grouped"] = "{:,}".format
    render, write = environment.from_string(source.read_text()).render, sys.stdout.write
    if measure is None:
        for row in rows_of(table):
            write(render(row=row) + "\n")
        return
    figures = sorted(float(row[measure]) for row in rows_of(table))
    count, mean = len(figures), sum(figures) / len(figures)
    for row in rows_of(table):
        figure = float(row[measure])
        lower, higher = bisect_left(figures, figure), count - bisect_right(figures, figure)
        write(render(row=row, count=count, mean=mean, lower=lower, higher=higher) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("template", type=Path)
    parser.add_argument("measure", nargs="?", help="a column whose mean and ranks the template needs")
    args = parser.parse_args()
    main(args.table, args.template, args.measure)
