"""Prints a line for each row of a CSV by a Jinja template, which is the peer of a style in `tools/jobs/`."""

import argparse
import csv
from pathlib import Path

from jinja2 import Environment, FileSystemLoader


def typed(cell: str) -> str | float | None:
    if cell in ("", "NA"):
        return None
    try:
        return float(cell.replace(",", ""))
    except ValueError:
        return cell


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("template", type=Path)
    args = parser.parse_args()
    with args.table.open(encoding="utf-8-sig", newline="") as file:
        rows = [{name: typed(cell) for name, cell in row.items()} for row in csv.DictReader(file)]
    template = Environment(loader=FileSystemLoader(args.template.parent)).get_template(args.template.name)
    for row in rows:
        print(" ".join(template.render(row=row, rows=rows).split()))


if __name__ == "__main__":
    main()
