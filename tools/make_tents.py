"""Writes the tutorial's synthetic data: made-up tents, described in one made-up shop's style."""

import csv
import random
from pathlib import Path

FIRST = """Alder Bracken Cairn Dunlin Ember Fell Gannet Heron Isla Juniper
Kestrel Larch Merlin Nook Osprey Pipit Quarry Rowan Skerry Tarn""".split()
SECOND = """Arc Base Dome Edge Flyer Haven Hoop Lodge Loft Nest
Peak Pod Ridge Roost Scout Shell Spire Trek Vault Wing""".split()
MAKERS = ["Northfold", "Peg & Pole", "Tamarack", "Windlass", "Ørn Outdoor", "Highmoor"]
FABRICS = ["ripstop nylon", "recycled polyester", "waxed canvas", "silnylon", "polycotton"]

# Each sentence's wordings, the commonest first.
OPENINGS = [
    "{name} is a tent from {maker} that sleeps {sleeps}.",
    "Built by {maker}, {name} sleeps {sleeps} in comfort.",
    "{maker} designed {name} to sleep {sleeps}.",
]
BUILDS = [
    "Cut from {fabric}, it adds just {weight} to your pack.",
    "Its {fabric} fabric keeps the weight down to {weight}.",
    "It tips the scales at {weight}, thanks to its {fabric} fabric.",
]
BUILDS_WITHOUT_WEIGHT = ["It is cut from {fabric}.", "Its {fabric} fabric keeps the rain out."]
ENDINGS = ["It is {standing} and can be yours for {price}.", "Priced at {price}, it is {standing}."]


def tent(name: str, rng: random.Random) -> dict[str, str]:
    sleeps = rng.randint(1, 6)
    row = {
        "name": name,
        "maker": rng.choice(MAKERS),
        "sleeps": str(sleeps),
        "fabric": rng.choice(FABRICS),
        "weight": f"{sleeps * rng.uniform(0.6, 1.3):.1f} kg" if rng.random() < 0.88 else "",
        "freestanding": rng.choice(["yes", "no"]),
        "price": f"£{rng.randint(8, 20) * 5 * (sleeps + 1) - 1}",
    }
    sentences = [OPENINGS, BUILDS if row["weight"] else BUILDS_WITHOUT_WEIGHT, ENDINGS]
    text = " ".join(rng.choices(wordings, [4, 2, 1][: len(wordings)])[0] for wordings in sentences)
    return row | {
        "text": text.format(
            **row, standing="freestanding" if row["freestanding"] == "yes" else "not freestanding"
        )
    }


def write(name: str, rows: list[dict[str, str]]) -> None:
    with Path("examples", name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    rng = random.Random(1)
    rows = [
        tent(name, rng)
        for name in rng.sample([f"{first} {second}" for first in FIRST for second in SECOND], 380)
    ]
    # Two texts stray from their facts, as people's do, to show the report.
    rows[16]["text"] = rows[16]["text"].replace(rows[16]["price"], "a song")
    rows[41]["text"] = rows[41]["text"].replace(".", ", as tested in Norway.", 1)
    write("tents.csv", rows[:300] + [row | {"text": ""} for row in rows[300:320]])
    write("tents-test.csv", rows[320:])


if __name__ == "__main__":
    main()
