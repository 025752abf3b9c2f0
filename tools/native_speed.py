"""`cargo xtask bench native`: `sayso generate` against CTranslate2 int8, on the same weights and cores."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path

import ctranslate2
import numpy as np

import writer_weights
from writer_weights import CONFIG

SAYSO = "target/release/sayso"
INPUTS = Path("tests/fixtures/other-fields.txt")
REQUESTS, ROUNDS, PEER_BATCH = 1000, 3, 32


def write_peer(folder: Path) -> None:
    weights = writer_weights.load()
    layers = (CONFIG["encoder_layers"], CONFIG["decoder_layers"])
    spec = ctranslate2.specs.TransformerSpec.from_config(
        layers, CONFIG["heads"], relative_attention_bias=True, rms_norm=True
    )
    for side, stack, embeddings in [
        ("encoder", spec.encoder, spec.encoder.embeddings[0]),
        ("decoder", spec.decoder, spec.decoder.embeddings),
    ]:
        embeddings.weight, stack.scale_embeddings = weights[f"{side}.embedding"], False
        stack.layer_norm.gamma = weights[f"{side}.norm"]
        for number, layer in enumerate(stack.layer):
            name, own = f"{side}.{number}", layer.self_attention
            own.relative_attention_bias = weights[f"{side}.position_bias"].reshape(-1, CONFIG["heads"])
            own.relative_attention_max_distance = np.int32(CONFIG["max_distance"])
            own.layer_norm.gamma, own.queries_scale = weights[f"{name}.attention.norm"], 1.0
            own.linear[0].weight = np.concatenate(
                [weights[f"{name}.attention.{part}"] for part in ("query", "key_value")]
            )
            own.linear[1].weight = weights[f"{name}.attention.output"]
            if side == "decoder":
                layer.attention.layer_norm.gamma = weights[f"{name}.cross_attention.norm"]
                layer.attention.queries_scale = 1.0
                for linear, part in zip(
                    layer.attention.linear, ("query", "key_value", "output"), strict=True
                ):
                    linear.weight = weights[f"{name}.cross_attention.{part}"]
            layer.ffn.layer_norm.gamma = weights[f"{name}.feed_forward.norm"]
            layer.ffn.linear_0.weight = weights[f"{name}.feed_forward.up"]
            layer.ffn.linear_1.weight = weights[f"{name}.feed_forward.down"]
    spec.decoder.projection.weight = weights["output"]
    spec.config.bos_token = spec.config.decoder_start_token = "<pad>"
    spec.register_source_vocabulary(writer_weights.pieces())
    spec.register_target_vocabulary(writer_weights.pieces())
    spec.validate()
    spec.optimize(quantization="int8")
    folder.mkdir(exist_ok=True)
    spec.save(str(folder))


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


@dataclass
class Search:
    """One run of the model, in pieces: what Sayso read, could write, and wrote."""

    source: list[str]
    shortlist: list[str]
    written: list[str]


def searches(command: list[str]) -> tuple[int, list[Search], list[Search]]:
    """The number of inputs, their sentences and their questions."""
    lines = subprocess.run([*command, "--inspect", INPUTS], capture_output=True, check=True).stdout
    responses, pieces = [json.loads(line) for line in lines.splitlines()], writer_weights.pieces()

    def search(*lists: list[int]) -> Search:
        return Search(*([pieces[token] for token in tokens] for tokens in lists))

    sentences = [
        search(
            [token["id"] for token in one["input"]],
            one["shortlist"],
            [step["written"]["id"] for step in one["steps"][:-1]],
        )
        for response in responses
        for one in response["passes"]
        if one["input"]
    ]
    questions = [
        search(one["input"], one["shortlist"], one["written"])
        for response in responses
        for one in response["questions"]
    ]
    return len(responses), sentences, questions


def measure(folder: Path, beam: int) -> dict[str, float]:
    """The peer answers the same questions and searches the same sentences, each over Sayso's shortlist."""
    command = [SAYSO, "generate", "--afresh", "--beam", str(beam)]
    count, sentences, questions = searches(command)
    repeats = REQUESTS // count
    (folder / "requests.txt").write_bytes(INPUTS.read_bytes() * repeats)
    (folder / "ctranslate2/vmap.txt").write_text(
        "".join(f"{' '.join(one.source)}\t{' '.join(one.shortlist)}\n" for one in sentences + questions)
    )
    alike: list[bool] = []

    def ours() -> None:
        subprocess.run([*command, folder / "requests.txt"], capture_output=True, check=True)

    def theirs() -> None:
        translator = ctranslate2.Translator(
            str(folder / "ctranslate2"),
            compute_type="int8",
            inter_threads=len(os.sched_getaffinity(0)),
            intra_threads=1,
        )
        translate = partial(translator.translate_batch, max_batch_size=PEER_BATCH, use_vmap=True)
        for steps in {len(one.written) for one in questions}:
            sources = [one.source for one in questions if len(one.written) == steps]
            translate(sources * repeats, beam_size=1, max_decoding_length=steps)
        sources = [one.source for one in sentences]
        results = translate(sources * repeats, beam_size=beam, max_decoding_length=80, length_penalty=0)
        alike[:] = [found.hypotheses[0] == one.written for found, one in zip(results, cycle(sentences))]

    our_times, peer_times = zip(*[(seconds(ours), seconds(theirs)) for _ in range(ROUNDS)], strict=True)
    return {
        "sayso_per_second": REQUESTS / statistics.median(our_times),
        "peer_per_second": REQUESTS / statistics.median(peer_times),
        "speedup": statistics.median(peer_times) / statistics.median(our_times),
        "sentences_alike_percent": 100 * statistics.mean(alike),
    }


def main() -> None:
    folder = Path(sys.argv[1])
    write_peer(folder / "ctranslate2")
    figures = {
        f"{search}_{name}": round(value, 2)
        for search, beam in [("greedy", 1), ("beam", 4)]
        for name, value in measure(folder, beam).items()
    }
    if "--json" in sys.argv:
        print(json.dumps({"peer": f"CTranslate2 {ctranslate2.__version__}", **figures}))
    else:
        print(f"{REQUESTS} requests, against CTranslate2 {ctranslate2.__version__}")
        print("\n".join(f"{name.replace('_', ' '):<34}{value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
