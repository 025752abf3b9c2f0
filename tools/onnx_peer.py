"""Writes the writer for `cargo xtask bench browser` as int8 ONNX: an encoder, and a cached decoder step.

The graphs are leaner than an exporter's. Beams share their source's keys, the output layer is cut to a
shortlist, and the cache is reordered and the likeliest tokens are picked inside the graph.
"""

import sys
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic

import writer_weights
from writer_weights import CONFIG

WIDTH, HEADS = CONFIG["width"], CONFIG["heads"]
SIZE = WIDTH // HEADS
MAX_TOKENS = 256
LIKELIEST = 4
WEIGHTS = writer_weights.load()


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.inputs: list[onnx.ValueInfoProto] = []
        self.outputs: list[onnx.ValueInfoProto] = []

    def op(self, kind: str, *inputs: str, **attributes: int | list[int]) -> str:
        self.nodes.append(helper.make_node(kind, inputs, [f"n{len(self.nodes)}"], **attributes))
        return f"n{len(self.nodes) - 1}"

    def constant(self, value: ArrayLike) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return f"c{len(self.constants) - 1}"

    def input(self, name: str, shape: list[str | int], kind: int = TensorProto.FLOAT) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str, kind: int = TensorProto.FLOAT) -> None:
        self.nodes.append(helper.make_node("Identity", [value], [name]))
        self.outputs.append(helper.make_tensor_value_info(name, kind, None))

    def linear(self, x: str, name: str, rows: slice = slice(None)) -> str:
        return self.op("MatMul", x, self.constant(WEIGHTS[name][rows].T))

    def norm(self, x: str, name: str) -> str:
        square = self.op("ReduceMean", self.op("Pow", x, self.constant(np.float32(2))), axes=[-1])
        size = self.op("Sqrt", self.op("Add", square, self.constant(np.float32(1e-6))))
        return self.op("Mul", self.op("Div", x, size), self.constant(WEIGHTS[name]))

    def heads(self, x: str) -> str:
        return self.op(
            "Transpose", self.op("Reshape", x, self.constant([0, 0, HEADS, SIZE])), perm=[0, 2, 1, 3]
        )

    def keys_values(self, x: str, name: str) -> list[str]:
        return [
            self.heads(self.linear(x, f"{name}.key_value", rows))
            for rows in (slice(WIDTH), slice(WIDTH, None))
        ]

    def attend(self, x: str, name: str, keys_values: list[str], bias: str) -> str:
        keys = self.op("Transpose", keys_values[0], perm=[0, 1, 3, 2])
        scores = self.op("Add", self.op("MatMul", self.heads(self.linear(x, f"{name}.query")), keys), bias)
        context = self.op("MatMul", self.op("Softmax", scores, axis=-1), keys_values[1])
        joined = self.op(
            "Reshape", self.op("Transpose", context, perm=[0, 2, 1, 3]), self.constant([0, 0, WIDTH])
        )
        return self.linear(joined, f"{name}.output")

    def feed_forward(self, x: str, name: str) -> str:
        hidden = self.op("Relu", self.linear(self.norm(x, f"{name}.norm"), f"{name}.up"))
        return self.op("Add", x, self.linear(hidden, f"{name}.down"))

    def position_bias(self, side: str, distances: str) -> str:
        """`distances` are keys' positions less queries', plus MAX_TOKENS."""
        offsets = np.arange(-MAX_TOKENS, MAX_TOKENS)
        count = CONFIG["position_buckets"] // (2 if side == "encoder" else 1)
        exact, distance = count // 2, np.abs(offsets)
        share = np.log(np.maximum(distance, 1) / exact) / np.log(CONFIG["max_distance"] / exact)
        buckets = np.where(
            distance < exact, distance, np.minimum(exact + (share * exact).astype(int), count - 1)
        )
        table = WEIGHTS[f"{side}.position_bias"].reshape(-1, HEADS)
        return self.op(
            "Gather",
            self.constant(table[buckets + count * (offsets > 0) * (side == "encoder")].T),
            distances,
            axis=1,
        )

    def save(self, path: Path) -> None:
        graph = helper.make_graph(self.nodes, path.stem, self.inputs, self.outputs, self.constants)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
        quantize_dynamic(model, path, ["MatMul"], weight_type=QuantType.QInt8)


def embed(graph: Graph, name: str, tokens: str) -> str:
    table = WEIGHTS[name]
    scales = np.abs(table).max(axis=1, keepdims=True) / 127
    rows = graph.op("Gather", graph.constant(np.round(table / scales).astype(np.int8)), tokens)
    return graph.op(
        "Mul",
        graph.op("Cast", rows, to=TensorProto.FLOAT),
        graph.op("Gather", graph.constant(scales), tokens),
    )


def encoder() -> Graph:
    graph = Graph()
    x = embed(graph, "encoder.embedding", graph.input("tokens", ["sentences", "source"], TensorProto.INT32))
    positions = graph.position_bias(
        "encoder", graph.input("distances", ["source", "source"], TensorProto.INT32)
    )
    bias = graph.op("Add", positions, graph.input("padding", ["sentences", 1, 1, "source"]))
    for layer in range(CONFIG["encoder_layers"]):
        name = f"encoder.{layer}.attention"
        normed = graph.norm(x, f"{name}.norm")
        x = graph.op("Add", x, graph.attend(normed, name, graph.keys_values(normed, name), bias))
        x = graph.feed_forward(x, f"encoder.{layer}.feed_forward")
    memory = graph.norm(x, "encoder.norm")
    for layer in range(CONFIG["decoder_layers"]):
        for part, value in enumerate(graph.keys_values(memory, f"decoder.{layer}.cross_attention")):
            graph.output(f"source{layer}_{part}", value)
    shortlist = graph.input("shortlist", ["shortlist"], TensorProto.INT32)
    graph.output("output_layer", graph.op("Transpose", embed(graph, "output", shortlist)))
    return graph


def decoder() -> Graph:
    graph = Graph()
    x = embed(graph, "decoder.embedding", graph.input("tokens", ["sentences", "beam"], TensorProto.INT32))
    bias = graph.position_bias("decoder", graph.input("distances", [1, "written"], TensorProto.INT32))
    padding = graph.input("padding", ["sentences", 1, 1, "source"])
    parents, shape = graph.input("parents", ["rows"], TensorProto.INT32), graph.op("Shape", x)
    for layer in range(CONFIG["decoder_layers"]):
        name = f"decoder.{layer}.attention"
        rows = graph.op("Reshape", graph.norm(x, f"{name}.norm"), graph.constant([-1, 1, WIDTH]))
        cached = []
        for part, new in enumerate(graph.keys_values(rows, name)):
            past = graph.input(f"past{layer}_{part}", ["rows", HEADS, "past", SIZE])
            cached.append(graph.op("Concat", graph.op("Gather", past, parents), new, axis=2))
            graph.output(f"present{layer}_{part}", cached[-1])
        x = graph.op("Add", x, graph.op("Reshape", graph.attend(rows, name, cached, bias), shape))
        name = f"decoder.{layer}.cross_attention"
        source = [
            graph.input(f"source{layer}_{part}", ["sentences", HEADS, "source", SIZE]) for part in (0, 1)
        ]
        x = graph.op("Add", x, graph.attend(graph.norm(x, f"{name}.norm"), name, source, padding))
        x = graph.feed_forward(x, f"decoder.{layer}.feed_forward")
    output_layer = graph.input("output_layer", [WIDTH, "shortlist"])
    scores = graph.op("LogSoftmax", graph.op("MatMul", graph.norm(x, "decoder.norm"), output_layer), axis=-1)
    graph.nodes.append(
        helper.make_node("TopK", [scores, graph.constant([LIKELIEST])], ["top_scores", "top_tokens"])
    )
    graph.output("scores", "top_scores")
    graph.output("likeliest", graph.op("Cast", "top_tokens", to=TensorProto.INT32), TensorProto.INT32)
    return graph


if __name__ == "__main__":
    encoder().save(Path(sys.argv[1]) / "encoder.onnx")
    decoder().save(Path(sys.argv[1]) / "decoder.onnx")
