"""`cargo xtask bench formats`: one table in and out of `sayso generate` in each format, small and large."""

import csv
import json
import subprocess
import sys
import time
from pathlib import Path

from grow_table import grown

SAYSO = "target/release/sayso"
TABLE = Path("examples/burglaries.csv")
SIZES = (100, 20_000)


def write_inputs(folder: Path, count: int) -> None:
    header, *rows = grown(TABLE, TABLE.read_text().split(",")[0], count)
    records = [{name: cell for name, cell in zip(header, row, strict=True) if cell} for row in rows]
    with (folder / "rows.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    (folder / "rows.json").write_text(json.dumps(records))
    (folder / "rows.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    (folder / "piped").write_text("".join(json.dumps({"facts": record}) + "\n" for record in records))
    with (folder / "rows.ttl").open("w") as file:
        file.write("@prefix : <http://example.org/> .\n")
        for name, *cells in rows:
            facts = (
                f":{key.replace(' ', '_')} {json.dumps(cell)}"
                for key, cell in zip(header[1:], cells, strict=True)
                if cell
            )
            file.write(f"<http://example.org/{name.replace(' ', '_')}> {' ; '.join(facts)} .\n")
    with (folder / "rows.xlsx").open("wb") as workbook:
        command = [SAYSO, "generate", str(folder / "rows.csv"), "--format", "xlsx"]
        subprocess.run(command, stdout=workbook, stderr=subprocess.DEVNULL, check=True)


def seconds(folder: Path, source: str, output: str) -> float:
    started, file = time.perf_counter(), [] if source == "piped" else [str(folder / source)]
    with (folder / "piped").open() as piped:
        command = [SAYSO, "generate", *file, "--format", output]
        subprocess.run(command, stdin=piped, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def main(folder: Path) -> None:
    cases = [("rows.csv", output) for output in ("text", "table", "csv", "jsonl", "xlsx")]
    cases += [
        ("rows.xlsx", "xlsx"),
        *((source, "text") for source in ("rows.json", "rows.jsonl", "rows.ttl", "piped")),
    ]
    for count in SIZES:
        write_inputs(folder, count)
        for source, output in cases:
            print(
                f"{count:>6} rows, {source:<10} to {output:<5} {seconds(folder, source, output):6.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
