"""`cargo xtask bench formats`: one table in each format through each interface, small and large."""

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
FORMATS_IN_JAVASCRIPT: dict[str, list[str]] = {"text": [], "table": ["csv"], "xlsx": ["xlsx"]}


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


def seconds(command: list[str], piped: Path) -> float:
    started = time.perf_counter()
    with piped.open() as stdin:
        subprocess.run(command, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def times(folder: Path, source: str, output: str) -> dict[str, float]:
    """By each interface that has this pair of formats."""
    piped, file = folder / "piped", [] if source == "piped" else [str(folder / source)]
    found = {"program": seconds([SAYSO, "generate", *file, "--format", output], piped)}
    if file and output in FORMATS_IN_JAVASCRIPT:
        arguments = [*file, *FORMATS_IN_JAVASCRIPT[output]]
        found["Node"] = seconds(["node", "tools/bench/package.mjs", "target/package", *arguments], piped)
        found["page"] = float(
            subprocess.check_output(["node", "tools/bench/page_file.mjs", "dist", *arguments])
        )
    return found


def main(folder: Path) -> None:
    cases = [("rows.csv", output) for output in ("text", "table", "csv", "jsonl", "xlsx")]
    cases += [
        ("rows.xlsx", "xlsx"),
        *((source, "text") for source in ("rows.json", "rows.jsonl", "rows.ttl", "piped")),
    ]
    for count in SIZES:
        write_inputs(folder, count)
        for source, output in cases:
            found = ", ".join(f"{name} {own:.2f} s" for name, own in times(folder, source, output).items())
            print(f"{count:>6} rows, {source:<10} to {output:<5} {found}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
