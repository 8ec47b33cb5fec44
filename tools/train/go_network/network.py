"""A residual network in PyTorch that can be written as a KataGo model file.

It differs from KataGo's own in one way, which lets it learn values from few positions: the value
head is given the sum of the ownership and the komi. The file has no such layer, so `export` builds
that sum out of ordinary channels.
"""

import copy
import gzip
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

PLANES = 22
GLOBALS = 19
KOMI_INPUT = 5
POINTS = 20  # What the komi input and the score outputs count in.
HEAD = 16  # The channels of the policy, and those pooled for it.
VALUE = 24
HIDDEN = 62
# tanh(z) is about the sum of slope * clamp(z, -knee, knee) over these.
KNEES = ((0.5, 0.5), (1.75, 3 / 7))
# In its channel the komi is scaled and raised, so that no ReLU cuts it.
KOMI_SCALE = 0.25
KOMI_OFFSET = 5


class Outputs(NamedTuple):
    policies: Tensor  # Logits of the policy and of a softer one, with the pass last.
    ownership: Tensor  # Before the tanh.
    outcome: Tensor
    scores: Tensor  # Margin, its deviation before a softplus, and lead.


class Convolution(nn.Module):
    """Its weights are a matrix, as the optimiser wants them."""

    def __init__(self, inputs: int, outputs: int, width: int = 3, gain: float = 1.4) -> None:
        super().__init__()
        self.shape = (outputs, width, width, inputs)
        self.matrix = nn.Parameter(torch.empty(outputs, width * width * inputs))
        nn.init.normal_(self.matrix, std=gain / (width * inputs**0.5))
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, planes: Tensor) -> Tensor:
        weights = self.matrix.view(self.shape).permute(0, 3, 1, 2)
        return functional.conv2d(planes, weights, self.bias, padding=self.shape[1] // 2)

    def taps(self) -> Tensor:
        """By row, column, input and output."""
        return self.matrix.view(self.shape).permute(1, 2, 3, 0)


def pooled(planes: Tensor, for_value: bool = False) -> Tensor:
    breadth = (planes.shape[-1] - 14) / 10
    mean = planes.mean((2, 3), dtype=torch.float32)
    if for_value:
        return torch.cat([mean, mean * breadth, mean * (breadth**2 - 0.1)], 1)
    return torch.cat(
        [mean, mean * breadth, functional.adaptive_max_pool2d(planes, 1).flatten(1)], 1
    )


class Block(nn.Module):
    def __init__(self, trunk: int, middle: int, pools: int) -> None:
        super().__init__()
        self.widths = [middle - pools, pools]
        self.first = Convolution(trunk, middle)
        self.to_bias = nn.Linear(3 * pools, middle - pools, bias=False) if pools else None
        self.last = Convolution(middle - pools, trunk, gain=0.2)

    def forward(self, trunk: Tensor) -> Tensor:
        middle = self.first(trunk.relu())
        if self.to_bias:
            middle, others = middle.split(self.widths, 1)
            middle = middle + self.to_bias(pooled(others.relu()))[..., None, None]
        return trunk + self.last(middle.relu_())


class Network(nn.Module):
    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        trunk = channels - 2  # In the file, one more carries the komi to the value head.
        self.stem = Convolution(PLANES, trunk, gain=2)
        self.global_stem = nn.Linear(GLOBALS, trunk, bias=False)
        self.blocks = nn.ModuleList(
            Block(trunk, channels, HEAD * (index % 2)) for index in range(blocks)
        )
        self.heads = Convolution(trunk, 2 * HEAD + VALUE + 1, width=1, gain=0.7)
        self.policy_bias = nn.Linear(3 * HEAD, HEAD, bias=False)
        self.policy = nn.Linear(HEAD, 2, bias=False)
        self.passing = nn.Linear(3 * HEAD, 2, bias=False)
        self.hidden = nn.Linear(3 * VALUE + 1, HIDDEN)
        self.values = nn.Linear(HIDDEN, 6)
        # The outcome and the scores each add a multiple of the count.
        self.count_weights = nn.Parameter(torch.tensor([1.0, -1, 0, 1, 0, 1]))

    def forward(self, planes: Tensor, global_inputs: Tensor) -> Outputs:
        with torch.autocast(planes.device.type, torch.bfloat16):
            trunk = self.stem(planes) + self.global_stem(global_inputs)[..., None, None]
            for block in self.blocks:
                trunk = block(trunk)
            policy, others, value, owned = self.heads(trunk.relu()).split([HEAD, HEAD, VALUE, 1], 1)
        summary = pooled(others.relu())
        policy = policy.permute(0, 2, 3, 1).flatten(1, 2) + self.policy_bias(summary)[:, None]
        policies = torch.cat([self.policy(policy.relu_()), self.passing(summary)[:, None]], 1)
        ownership = owned.flatten(1).float()
        area = sum(slope * ownership.clamp(-knee, knee).sum(1) for knee, slope in KNEES)
        count = (area / POINTS + global_inputs[:, KOMI_INPUT])[:, None]
        hidden = self.hidden(torch.cat([pooled(value.relu(), for_value=True), count], 1)).relu()
        values = self.values(hidden) + count * self.count_weights
        return Outputs(policies.transpose(1, 2), ownership, values[:, :3], values[:, 3:])


class ModelFile:
    """Layers in KataGo's format, version 8. Its convolutions have no bias: the next norm does."""

    def __init__(self) -> None:
        self.data = bytearray()

    def words(self, *words: object) -> None:
        self.data += "".join(f"{word}\n" for word in words).encode()

    def floats(self, numbers: Tensor) -> None:
        self.data += b"@BIN@" + numbers.contiguous().numpy().astype("<f4").tobytes() + b"\n"

    def convolution(self, taps: Tensor) -> None:
        self.words("convolution", *taps.shape, 1, 1)
        self.floats(taps)

    def matrix(self, weights: Tensor, bias: Tensor | None = None) -> None:
        self.words("matrix", *weights.shape)
        self.floats(weights)
        if bias is not None:
            self.words("bias", len(bias))
            self.floats(bias)

    def norm(self, bias: Tensor) -> None:
        self.words("norm", len(bias), 1e-20, 0, 1)
        for numbers in (torch.zeros_like(bias), torch.ones_like(bias), bias):
            self.floats(numbers)
        self.words("activation")


def widened(tensor: Tensor, dimension: int = -1) -> Tensor:
    """With the trunk's two further channels."""
    return functional.pad(tensor.transpose(dimension, -1), (0, 2)).transpose(dimension, -1)


def write_trunk(network: Network, file: ModelFile) -> None:
    bias = widened(network.stem.bias)
    file.words("trunk", len(network.blocks), *[len(bias)] * 2, *[len(bias) - HEAD] * 2, HEAD)
    file.convolution(widened(network.stem.taps()))
    global_weights = widened(network.global_stem.weight.T)
    global_weights[KOMI_INPUT, -1] = KOMI_SCALE
    file.matrix(global_weights)
    for block in network.blocks:
        file.words("gpool_block" if block.to_bias else "ordinary_block", "block")
        file.norm(bias)
        taps, pooled_taps = widened(block.first.taps(), 2).split(block.widths, 3)
        middle_bias, pooled_bias = block.first.bias.split(block.widths)
        file.convolution(taps)
        if block.to_bias:
            file.convolution(pooled_taps)
            file.norm(pooled_bias)
            file.matrix(block.to_bias.weight.T)
        file.norm(middle_bias)
        file.convolution(widened(block.last.taps()))
        bias = bias + widened(block.last.bias)
    bias[-1] = KOMI_OFFSET
    file.norm(bias)


def write_value_head(network: Network, file: ModelFile, taps: Tensor, bias: Tensor) -> None:
    """The last of `taps` and `bias` give the ownership, z.

    After the learned channels come relu(z) and relu(-z), which give z back; relu(z + knee) and
    relu(z - knee) for each knee, whose difference less the knee is a clamp; 1; and the komi.
    """
    signs = torch.tensor([1.0, -1] + [1, 1] * len(KNEES) + [0, 0])
    shifts = torch.tensor([0, 0, *[side * knee for knee, _ in KNEES for side in (1, -1)], 1, 0])
    taps = torch.cat([taps[..., :-1], taps[..., -1:] * signs], 3)
    taps[0, 0, -1, -1] = 1
    channels = taps.shape[-1]
    file.words("value_head")
    file.convolution(taps)
    file.norm(torch.cat([bias[:-1], bias[-1] * signs + shifts]))

    # The board's area is 206 + 280 b + 100 (b² - 0.1), where b is the breadth in `pooled`.
    slopes = [side * slope for _, slope in KNEES for side in (1, -1)]
    tanh = torch.tensor([*slopes, -sum(knee * slope for knee, slope in KNEES)])
    count = torch.zeros(3, channels)
    count[:, VALUE + 2 : -1] = torch.tensor([[206.0], [280], [100]]) * tanh / POINTS
    count[0, -1] = 1 / KOMI_SCALE
    count[0, -2] -= KOMI_OFFSET / KOMI_SCALE
    # Two further hidden units, relu(count) and relu(-count), carry it to the outputs.
    learned = functional.pad(
        network.hidden.weight[:, :-1].view(-1, 3, VALUE), (0, len(signs), 0, 0, 0, 2)
    )
    count_weights = torch.cat([network.hidden.weight[:, -1], torch.tensor([1.0, -1])])
    hidden = learned + count_weights[:, None, None] * count
    file.matrix(hidden.flatten(1).T, widened(network.hidden.bias))
    file.words("activation")
    values = torch.cat(
        [network.values.weight.T, torch.tensor([[1.0], [-1]]) * network.count_weights]
    )
    file.matrix(values[:, :3], network.values.bias[:3])
    file.matrix(*(functional.pad(part[..., 3:], (0, 1)) for part in (values, network.values.bias)))
    ownership = torch.zeros(1, 1, channels, 1)
    ownership[0, 0, VALUE : VALUE + 2, 0] = signs[:2]
    file.convolution(ownership)


@torch.no_grad()
def export(trained: Network, name: str, path: Path) -> None:
    network = copy.deepcopy(trained).cpu()
    for weights in network.parameters():
        weights.copy_(weights.half())  # So that the file compresses.
    file = ModelFile()
    file.words(name, 8, PLANES, GLOBALS)
    write_trunk(network, file)
    taps = widened(network.heads.taps(), 2).split([HEAD, HEAD, VALUE + 1], 3)
    biases = network.heads.bias.split([HEAD, HEAD, VALUE + 1])
    file.words("policy_head")
    file.convolution(taps[0])
    file.convolution(taps[1])
    file.norm(biases[1])
    file.matrix(network.policy_bias.weight.T)
    file.norm(biases[0])
    file.convolution(network.policy.weight[:1].T[None, None])
    file.matrix(network.passing.weight[:1].T)
    write_value_head(network, file, taps[2], biases[2])
    path.with_suffix(".part").write_bytes(gzip.compress(file.data, mtime=0))
    path.with_suffix(".part").replace(path)
