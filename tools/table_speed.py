"""`cargo xtask bench table`: rows for each second of CPU, against Jinja2 and MiniJinja."""

import argparse
import csv
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grow_table import grown

SAYSO = "target/release/sayso"
MINIJINJA = "target/release/examples/minijinja_peer"
JOBS = Path("tools/bench/tables")
ROUNDS = 3
# Each with the column that names its rows, and any whose statistics its template needs.
TABLES = {"narrow": ("City", []), "wide": ("title", []), "derived": ("city", ["2015_murders"])}


@dataclass
class Run:
    cpu: float
    wall: float
    megabytes: float


def run(command: list[str], output: Path, cores: int | None = None) -> Run:
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    started = time.perf_counter()
    with output.open("wb") as file:
        pinned = ["taskset", "--cpu-list", ",".join(map(str, allowed)), *command]
        process = subprocess.Popen(pinned, stdout=file, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return Run(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1e3)


def lines(path: Path) -> Iterator[str]:
    """One at a time, since a child's peak memory starts at this process's."""
    with path.open(encoding="utf-8") as file:
        yield from file


def grow(name: str, source: Path, rows: int, folder: Path) -> Path:
    # Sayso reads a table's name too.
    table = folder / source.name
    with table.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(grown(source, TABLES[name][0], rows))
    return table


def race(name: str, table: Path, rows: int, rounds: int) -> None:
    plain, peer = [SAYSO, "generate", str(table)], [str(table), str(JOBS / f"{name}.jinja"), *TABLES[name][1]]
    styled, output = [*plain, "--style", str(JOBS / f"{name}.toml")], table.with_suffix(".out")
    own_texts, limited = table.with_suffix(".txt"), table.with_suffix(".toml")
    run(styled, own_texts)
    # The longest texts are then shortened or lose a fact, and all can fit.
    longest = max(map(len, lines(own_texts)))
    last = {"narrow": "Population", "wide": "country", "derived": "place"}[name]
    words = round(statistics.mean(len(text.split()) for text in lines(own_texts)))
    style = Path(styled[-1]).read_text()
    sides = {
        "Jinja2": [sys.executable, "tools/jinja_peer.py", *peer],
        "MiniJinja": [MINIJINJA, *peer],
        "a style": styled,
        "no style": plain,
        "words": [*plain, "--style", str(limited)],
        "characters": [*styled, "--characters", str(longest * 85 // 100), "--optional", last],
    }
    limited.write_text(f"words = {words}\n{style}")
    print(f"{name}, {rows:,} rows")
    runs: dict[str, list[Run]] = {side: [] for side in [*sides, "one core"]}
    for turn in range(rounds):
        for side, command in sides.items():
            runs[side].append(run(command, output, cores=2))
            if turn == 0 and "Jinja" in side:
                alike = sum(a == b for a, b in zip(lines(own_texts), lines(output), strict=True))
                print(f"  {side} writes {100 * alike / rows:.0f}% of the texts alike")
        runs["one core"].append(run(styled, output, cores=1))
    cpu = {side: statistics.median(own.cpu for own in all_runs) for side, all_runs in runs.items()}
    for side in sides:
        ratios = f"{cpu['Jinja2'] / cpu[side]:.2f} of Jinja2, {cpu['MiniJinja'] / cpu[side]:.2f} of MiniJinja"
        peak = max(own.megabytes for own in runs[side])
        print(f"  {side:<11} {rows / cpu[side]:>9,.0f} rows a CPU second, {ratios}, {peak:.0f} MB")
    one, two = (statistics.median(own.wall for own in runs[side]) for side in ("one core", "a style"))
    print(f"  two cores are {one / two:.2f} times as fast as one", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for table_name in TABLES:
        parser.add_argument(table_name, type=Path)
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    args = parser.parse_args()
    for table_name in TABLES:
        race(
            table_name,
            grow(table_name, getattr(args, table_name), args.rows, args.folder),
            args.rows,
            args.rounds,
        )
