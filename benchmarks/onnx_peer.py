"""Builds the same language model for onnxruntime-web, with its weights whole and at 8 bits."""

import shutil
import subprocess
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoModelForCausalLM, DynamicCache

from forward_pass.model.fetching import REPOSITORY, REVISION
from livecells.packing.cache import stage
from livecells.packing.files import digest
from tests.support.sites import ROOT

_RUNTIME = "onnxruntime-web@1.31.1"
_PAGE = Path(__file__).with_name("onnx_peer.html")


class _NextToken(torch.nn.Module):
    """Keeps earlier tokens' keys and values, and gives only the last row's logits, as we do."""

    def __init__(self):
        super().__init__()
        self.model = AutoModelForCausalLM.from_pretrained(
            REPOSITORY, revision=REVISION, dtype=torch.float32, attn_implementation="eager"
        )

    def forward(self, tokens, positions, mask, past):
        cache = DynamicCache()
        for block in range(6):
            cache.update(past[block, 0], past[block, 1], block)
        logits = self.model(tokens, mask, positions, past_key_values=cache, logits_to_keep=1).logits
        return logits, torch.stack([torch.stack([kept.keys, kept.values]) for kept in cache.layers])


def onnx_peer_folder():
    key = digest(Path(__file__).read_bytes(), _PAGE.read_bytes())
    return stage(ROOT / ".cache" / "benchmarks", "onnx", key, _make)


def _make(folder):
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, _RUNTIME], check=True)
    shutil.copy(_PAGE, folder / "index.html")
    tokens = torch.tensor([[3, 4, 5]])
    example = tokens, tokens - 1, torch.zeros(1, 1, 3, 5), torch.zeros(6, 2, 1, 4, 2, 32)
    sizes = {
        "tokens": {1: "new"},
        "positions": {1: "new"},
        "mask": {2: "new", 3: "all"},
        "past": {4: "old"},
    }
    torch.onnx.export(
        _NextToken().eval(),
        example,
        folder / "float32.onnx",
        input_names=list(sizes),
        output_names=["logits", "present"],
        dynamic_axes=sizes,
        dynamo=False,
    )
    quantize_dynamic(folder / "float32.onnx", folder / "int8.onnx")
