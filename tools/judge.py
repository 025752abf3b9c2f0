"""Prints the share of triples that their texts entail, for files from `sayso evaluate --outputs`.

The judge is facebook/bart-large-mnli. A fact counts if entailment is the likeliest label for
"The {predicate} of {subject} is {object}." against the whole text.
"""

import json
import re
import sys
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

JUDGE = "facebook/bart-large-mnli"
BATCH = 16


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """Each text with each of its claims, shortest first so that batches need little padding."""
    pairs: list[tuple[str, str]] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        output = json.loads(line)
        for subject, predicate, value in output["facts"]:
            words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", predicate).lower()
            pairs.append((output["response"]["text"], f"The {words} of {subject} is {value}."))
    return sorted(pairs, key=lambda pair: len(pair[0]) + len(pair[1]))


def main(paths: list[Path]) -> None:
    tokenizer = AutoTokenizer.from_pretrained(JUDGE)
    model = AutoModelForSequenceClassification.from_pretrained(JUDGE).eval()
    for path in paths:
        pairs = read_pairs(path)
        entailed = 0
        for start in range(0, len(pairs), BATCH):
            texts, claims = zip(*pairs[start : start + BATCH], strict=True)
            inputs = tokenizer(list(texts), list(claims), padding=True, return_tensors="pt")
            with torch.inference_mode():
                labels = model(**inputs, use_cache=False).logits.argmax(-1).tolist()
            for text, claim, label in zip(texts, claims, labels, strict=True):
                if label == model.config.label2id["entailment"]:
                    entailed += 1
                else:
                    print(f"not entailed: {claim} <- {text}", file=sys.stderr)
        print(f"{path.name}: {entailed} of {len(pairs)} facts, {entailed / len(pairs):.1%}", flush=True)


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
