"""Saves T5-small's logits on a padded batch, for `cargo xtask bench parity`."""

import sys

import torch
from safetensors.torch import save_file
from transformers import AutoTokenizer, T5ForConditionalGeneration

MODEL = "google-t5/t5-small"
STORY = "The mill by the river grinds flour, and the baker sells bread to the town. "
# The long pair reaches every position bucket, on both sides.
SOURCES = ["summarize: " + STORY * 8, "translate English to German: Good day.", STORY]
TARGETS = [STORY * 7, "Guten Tag.", STORY * 2]


def main(path: str) -> None:
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    source = tokenizer(SOURCES, padding=True, return_tensors="pt")
    target = tokenizer(TARGETS, padding=True, return_tensors="pt")
    with torch.no_grad():
        model = T5ForConditionalGeneration.from_pretrained(MODEL).eval()
        logits = model(**source, labels=target.input_ids).logits
    tensors = {
        "source": source.input_ids,
        "source_mask": source.attention_mask,
        "target": target.input_ids,
        "target_mask": target.attention_mask,
        "logits": logits,
    }
    save_file(tensors, path)


if __name__ == "__main__":
    main(sys.argv[1])
