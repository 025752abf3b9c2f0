"""`cargo xtask bench rows`: time and peak memory of `sayso generate` as a table grows tenfold."""

import os
import subprocess
import sys
import time
from pathlib import Path

TABLE = Path("examples/tents.csv")
STYLE = Path("examples/tents.toml")
SIZES = (10_000, 100_000)


def measure(path: Path, count: int) -> float:
    header, *rows = TABLE.read_text().splitlines()
    # A number keeps each row apart from its copies.
    path.write_text("\n".join([header, *(f"{number}-{rows[number % len(rows)]}" for number in range(count))]))
    started = time.perf_counter()
    process = subprocess.Popen(
        ["target/release/sayso", "generate", path, "--style", STYLE, "--plan", "1 2 3", "--format", "table"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status != 0:
        sys.exit(f"sayso generate failed on {path}")
    print(f"{count:>6} rows: {seconds:.1f} s, {usage.ru_maxrss * 1024 / 1e6:.0f} MB at most")
    return seconds


if __name__ == "__main__":
    short, long = (measure(Path(sys.argv[1]) / "rows.csv", count) for count in SIZES)
    print(f"ten times the rows take {long / short:.1f} times as long")
