"""The shipped writer as float arrays, from which the benchmarks build their peers."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

FOLDER = Path("public/models/writer")
CONFIG: dict[str, int] = json.loads((FOLDER / "manifest.json").read_text())["architecture"]
GROUP = 32
LEVELS = np.array([-127, -96, -75, -58, -44, -31, -18, -6, 6, 18, 31, 44, 58, 75, 96, 127])


def pieces() -> list[str]:
    return [piece for piece, _ in json.loads((FOLDER / "tokenizer.json").read_text())["subwords"]]


def halves(pairs: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.stack([pairs & 15, pairs >> 4], axis=-1).reshape(len(pairs), -1)


def unpacked(codes: NDArray[np.uint8], ranges: NDArray[np.uint8]) -> NDArray[np.float32]:
    """The signed bytes that four-bit weights stand for, as docs/formats.md defines them."""
    sixteenths = np.repeat(halves(ranges).astype(np.int32) + 1, GROUP, axis=1)
    levels = LEVELS[halves(codes)]
    return (np.sign(levels) * ((np.abs(levels) * sixteenths + 8) // 16)).astype(np.float32)


def load() -> dict[str, NDArray[np.float32]]:
    """Adds `decoder.embedding` without the word budget, and `output` with the tied layer's scale."""
    stored = {
        name: array for shard in FOLDER.glob("*.safetensors") for name, array in load_file(shard).items()
    }
    weights = {name: array for name, array in stored.items() if not name.endswith((".scale", ".range"))}
    for name, array in weights.items():
        if f"{name}.range" in stored:
            array = unpacked(array, stored[f"{name}.range"])
        if f"{name}.scale" in stored:
            weights[name] = array * stored[f"{name}.scale"][:, None]
    weights["encoder.embedding"] = weights["embedding"]
    weights["decoder.embedding"] = weights["embedding"] + weights["countdown"][0]
    weights["output"] = weights["embedding"] * np.float32(CONFIG["width"] ** -0.5)
    return weights
