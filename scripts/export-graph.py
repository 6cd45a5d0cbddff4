"""Makes the ONNX graph for a model whose maker publishes only safetensors.

    pip install torch transformers onnx
    python scripts/export-graph.py FOLDER models/NAME.onnx

FOLDER holds the maker's files. The graph holds no weights: each is a pointer into their model.safetensors.
"""

import io
import json
import struct
import sys
from pathlib import Path

import onnx
import torch
import transformers
from onnx import TensorProto, helper

folder, target = Path(sys.argv[1]), Path(sys.argv[2])
config = json.loads((folder / "config.json").read_text())
model = getattr(transformers, config["architectures"][0]).from_pretrained(
    folder, dtype=torch.float32, attn_implementation="eager"
)
inputs = ["input_ids"] + (["token_type_ids"] if config.get("type_vocab_size", 0) > 1 else [])


class Logits(torch.nn.Module):
    """One text at a time, so there is no padding to mask. A reader gives its start and end scores as two rows."""

    def __init__(self):
        super().__init__()
        self.model = model

    def forward(self, *tensors):
        output = self.model(**dict(zip(inputs, tensors)))
        return output.logits if "logits" in output else torch.cat([output.start_logits, output.end_logits])


exported = io.BytesIO()
torch.onnx.export(
    Logits().eval(),
    tuple(torch.full((1, 24), 5 if name == "input_ids" else 0) for name in inputs),
    exported,
    input_names=inputs,
    output_names=["logits"],
    dynamic_axes={name: {1: "tokens"} for name in [*inputs, "logits"]},
    opset_version=17,
    dynamo=False,
    do_constant_folding=False,
)
proto = onnx.load_from_string(exported.getvalue())
graph = proto.graph

with open(folder / "model.safetensors", "rb") as file:
    (header_length,) = struct.unpack("<Q", file.read(8))
    header = json.loads(file.read(header_length))

for weight in graph.initializer:
    stored = header[weight.name.removeprefix("model.")]
    start, end = stored["data_offsets"]
    weight.ClearField("raw_data")
    weight.data_location = TensorProto.EXTERNAL
    for key, value in {"location": "model.safetensors", "offset": 8 + header_length + start, "length": end - start}.items():
        weight.external_data.add(key=key, value=str(value))
    if stored["dtype"] != "F16":
        continue
    weight.data_type = TensorProto.FLOAT16
    # The table of words is most of the model, so only the rows that are looked up are widened.
    place, widened = 0, weight.name
    if "word_embeddings" in weight.name:
        place, lookup = next((index + 1, node) for index, node in enumerate(graph.node) if weight.name in node.input)
        widened = lookup.output[0]
        lookup.output[0] += ".half"
    else:
        weight.name += ".half"
    graph.node.insert(place, helper.make_node("Cast", [f"{widened}.half"], [widened], to=TensorProto.FLOAT))

for node in graph.node:
    node.ClearField("name")
    node.ClearField("doc_string")
target.write_bytes(proto.SerializeToString())
