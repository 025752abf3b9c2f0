"""`cargo xtask bench native`: `sayso generate` against CTranslate2 int8, on the same weights and cores."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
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


def measure(folder: Path, beam: int) -> dict[str, float]:
    """The peer searches each sentence's tokens once. Sayso also plans, masks, checks and retries."""
    command = [SAYSO, "generate", "--beam", str(beam)]
    lines = subprocess.run(
        [*command, "--inspect", INPUTS], capture_output=True, check=True
    ).stdout.splitlines()
    repeats, pieces = REQUESTS // len(lines), writer_weights.pieces()
    passes = [one for line in lines for one in json.loads(line)["passes"] if one["input"]] * repeats
    sources = [[pieces[token["id"]] for token in one["input"]] for one in passes]
    (folder / "requests.txt").write_bytes(INPUTS.read_bytes() * repeats)
    peer_tokens: list[int] = []

    def ours() -> None:
        subprocess.run([*command, folder / "requests.txt"], capture_output=True, check=True)

    def theirs() -> None:
        translator = ctranslate2.Translator(
            str(folder / "ctranslate2"),
            compute_type="int8",
            inter_threads=len(os.sched_getaffinity(0)),
            intra_threads=1,
        )
        results = translator.translate_batch(
            sources, max_batch_size=PEER_BATCH, beam_size=beam, max_decoding_length=80
        )
        peer_tokens[:] = [len(result.hypotheses[0]) + 1 for result in results]

    our_times, peer_times = zip(*[(seconds(ours), seconds(theirs)) for _ in range(ROUNDS)], strict=True)
    return {
        "sayso_per_second": REQUESTS / statistics.median(our_times),
        "peer_per_second": REQUESTS / statistics.median(peer_times),
        "speedup": statistics.median(peer_times) / statistics.median(our_times),
        "sayso_tokens": sum(len(one["steps"]) for one in passes),
        "peer_tokens": sum(peer_tokens),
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
        print("\n".join(f"{name.replace('_', ' '):<28}{value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
