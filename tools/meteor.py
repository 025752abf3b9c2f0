"""Prints NLTK's METEOR for a folder from `sayso evaluate --scorer-files` on triples."""

import sys
from pathlib import Path
from statistics import mean

from nltk.translate.meteor_score import meteor_score
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a


def read_tokens(path: Path) -> list[list[str]]:
    tokenizer = Tokenizer13a()
    return [tokenizer(line.lower()).split() for line in path.read_text(encoding="utf-8").splitlines()]


def main(folder: Path) -> None:
    references = zip(*(read_tokens(path) for path in folder.glob("reference*")), strict=True)
    pairs = zip(references, read_tokens(folder / "hypothesis"), strict=True)
    print(f"{100 * mean(meteor_score(list(filter(None, texts)), output) for texts, output in pairs):.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
