"""The shipped writer as float arrays, from which the benchmarks build their peers."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

FOLDER = Path("public/models/writer")
CONFIG: dict[str, int] = json.loads((FOLDER / "manifest.json").read_text())["architecture"]


def pieces() -> list[str]:
    return [piece for piece, _ in json.loads((FOLDER / "tokenizer.json").read_text())["subwords"]]


def load() -> dict[str, NDArray[np.float32]]:
    """Adds `decoder.embedding` without the word budget, and `output` with the tied layer's scale."""
    stored = {
        name: array for shard in FOLDER.glob("*.safetensors") for name, array in load_file(shard).items()
    }
    weights = {
        name: array * stored[f"{name}.scale"][:, None] if array.dtype == np.int8 else array
        for name, array in stored.items()
        if not name.endswith(".scale")
    }
    weights["encoder.embedding"] = weights["embedding"]
    weights["decoder.embedding"] = weights["embedding"] + weights["countdown"][0]
    weights["output"] = weights["embedding"] * np.float32(CONFIG["width"] ** -0.5)
    return weights
