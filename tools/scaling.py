"""`cargo xtask bench scaling`: CPU time and peak memory of `sayso generate` as an input grows tenfold."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

TABLE = Path("examples/tents.csv")
STYLE = Path("examples/tents.toml")
PREFIX = "@prefix : <http://example.org/> ."


def rows(count: int) -> Iterator[str]:
    header, *lines = TABLE.read_text().splitlines()
    yield header
    # A number keeps each row apart from its copies.
    yield from (f"{number}-{lines[number % len(lines)]}" for number in range(count))


def columns(count: int) -> Iterator[str]:
    yield ",".join(["name", *(f"part {number} weight" for number in range(1, count))])
    for row in range(1000):
        yield ",".join([f"Crate {row}", *(str(row * number % 9973) for number in range(1, count))])


def one_subject(count: int) -> Iterator[str]:
    yield PREFIX
    yield from (f":a :p{number % 50} :o{number} ." for number in range(count))


def many_subjects(count: int) -> Iterator[str]:
    yield PREFIX
    yield from (f":s{number // 4} :p{number % 4} :o{number} ." for number in range(count))


def measure(path: Path, lines: Iterator[str], options: list[str], read: int | None = None) -> float:
    """With `read`, the run ends once that many bytes of texts have come."""
    with path.open("w") as file:
        file.writelines(f"{line}\n" for line in lines)
    command = ["target/release/sayso", "generate", str(path), *options]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    assert process.stdout
    output = process.stdout.read(read or -1)
    process.stdout.close()
    _, _, usage = os.wait4(process.pid, 0)
    seconds, peak, size = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024, path.stat().st_size
    if not output:
        sys.exit(f"sayso generate failed on {path}")
    print(f"  {size / 1e6:6.1f} MB: {seconds:6.2f} s, {peak / 1e6:.0f} MB at most ({peak / size:.1f} times)")
    return seconds


def main(folder: Path) -> None:
    styled = ["--style", str(STYLE), "--plan", "1 2 3", "--format", "table"]
    three = folder / "three.toml"
    three.write_text('plan = [["part 1 weight", "part 2 weight", "part 3 weight"]]')
    cases: list[tuple[str, str, Callable[[int], Iterator[str]], int, list[str], int | None]] = [
        ("rows", "a.csv", rows, 10_000, styled, None),
        ("columns, of which three are said", "a.csv", columns, 200, ["--style", str(three)], None),
        ("columns, all said", "a.csv", columns, 10, [], None),
        ("triples of one subject, to their refusal", "a.ttl", one_subject, 100_000, ["--json"], None),
        ("triples of many subjects, to the first text", "a.ttl", many_subjects, 500_000, [], 1),
    ]
    for title, name, lines, count, options, read in cases:
        if len(sys.argv) > 2 and sys.argv[2] not in title:
            continue
        print(f"{count} and {10 * count} {title}")
        short, long = (measure(folder / name, lines(size), options, read) for size in (count, 10 * count))
        print(f"  ten times as many take {long / short:.1f} times as long")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
