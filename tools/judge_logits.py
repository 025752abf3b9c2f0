"""Prints tests/fixtures/judge-logits.json: the entailment judge's logits in Python transformers."""

import json
import sys

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "cross-encoder/nli-deberta-v3-small"
TEXT = "Ada Quill, a potter, was born in Łódź on April 9, 1961."
STORY = "The mill by the river grinds flour, and the baker sells bread to the town. "
# The last pair is long enough to reach the logarithmic position buckets.
PAIRS = [
    (TEXT, "The birth place of Ada Quill is Łódź."),
    (TEXT, "The occupation of Ada Quill is pilot."),
    ("The Kiln is a pub.", "The price range of The Kiln is £20-25."),
    (STORY * 10 + TEXT, "The occupation of Ada Quill is potter."),
]


def main(source: str) -> None:
    tokenizer = AutoTokenizer.from_pretrained(source)
    model = AutoModelForSequenceClassification.from_pretrained(source).eval()
    cases = []
    for premise, hypothesis in PAIRS:
        with torch.inference_mode():
            logits = model(**tokenizer(premise, hypothesis, return_tensors="pt")).logits[0].tolist()
        cases.append({"premise": premise, "hypothesis": hypothesis, "logits": logits})
    print(json.dumps(cases, ensure_ascii=False, indent=2))


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else MODEL)
