"""Fits a network to the labels of label.py, and writes a file for the engine option `network`.

    python fit.py --data DATA --out NETWORK.bin.gz --minutes 60 --blocks 5 --channels 48

It uses a GPU if there is one. Each report rewrites the file and a checkpoint beside it, from which
the same command goes on, and takes in the labels that have arrived since.
"""

import argparse
import collections
import random
import time
from pathlib import Path

import numpy as np
import torch
from network import PLANES, POINTS, Network, Outputs, export
from torch import Tensor
from torch.nn import functional

Batch = dict[str, Tensor]

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# On a processor the minutes are those of its cores, so that a busy machine gives the same network.
CLOCK = time.monotonic if DEVICE == "cuda" else time.process_time
LOSS_WEIGHTS = {"policy": 1.0, "soft": 1.5, "ownership": 5.0, "outcome": 1.0, "scores": 0.5}
SECONDS_BETWEEN_REPORTS = 120


class Labels:
    """The files of a folder, by size of board. The first of each size is kept for testing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[Path, Batch] = {}
        self.by_size: dict[int, list[Batch]] = collections.defaultdict(list)
        self.tests: dict[int, Batch] = {}

    def take_new_files(self) -> None:
        for path in sorted(set(self.folder.glob("*.npz")) - set(self.files)):
            arrays = dict(np.load(path))
            arrays["cells"] = arrays["cells"].astype(np.int32)
            self.files[path] = {name: torch.from_numpy(array) for name, array in arrays.items()}
            size = int(path.name.split("-")[0])
            if size in self.tests:
                self.by_size[size].append(self.files[path])
            else:
                self.tests[size] = {name: rows[::8] for name, rows in self.files[path].items()}

    def draw(self, cells: int) -> Batch:
        """Of one size, in one of the eight orientations."""
        amounts = [sum(file["cells"].numel() for file in files) for files in self.by_size.values()]
        (size,) = random.choices(list(self.by_size), amounts)
        files = self.by_size[size]
        chosen = random.choices(files, [len(file["cells"]) for file in files], k=cells // size**2)
        rows = [(file, random.randrange(len(file["cells"]))) for file in chosen]
        batch = {name: torch.stack([file[name][row] for file, row in rows]) for name in files[0]}
        grid = torch.arange(size**2).view(size, size).rot90(random.randrange(4))
        order = (grid.T if random.random() < 0.5 else grid).flatten()
        for name in ("cells", "ownership", "policy"):
            batch[name][:, : size**2] = batch[name][:, order]
        return batch


def run(network: Network, batch: Batch) -> Outputs:
    size = round(batch["cells"].shape[1] ** 0.5)
    bits = (batch["cells"][..., None] | 1) & (1 << torch.arange(PLANES, device=DEVICE).int())
    planes = (bits != 0).bfloat16().view(-1, size, size, PLANES).permute(0, 3, 1, 2)
    outputs: Outputs = network(planes, batch["globals"])
    return outputs


def divergence(logits: Tensor, shares: Tensor) -> Tensor:
    shares = shares / shares.sum(1, keepdim=True)
    return functional.kl_div(logits.log_softmax(1), shares, reduction="batchmean")


def losses(network: Network, batch: Batch) -> dict[str, Tensor]:
    batch = {name: rows.to(DEVICE) for name, rows in batch.items()}
    outputs = run(network, batch)
    is_illegal = batch["policy"] < 0
    shares = (batch["policy"].float() + 1e-7).clamp(min=0)
    logits = outputs.policies.masked_fill(is_illegal[:, None], -1e4)
    margin, deviation, lead = outputs.scores.unbind(1)
    scores = POINTS * torch.stack([lead, margin, functional.softplus(deviation)], 1)
    errors = scores - batch["values"][:, 3:]
    scaled = errors / (batch["values"][:, 5:] / 2 + 2)
    return {
        "policy": divergence(logits[:, 0], shares),
        "soft": divergence(logits[:, 1], shares**0.4),
        "ownership": functional.binary_cross_entropy_with_logits(
            2 * outputs.ownership, (batch["ownership"] / 127 + 1) / 2
        ),
        "outcome": divergence(outputs.outcome, batch["values"][:, :3]),
        "scores": functional.huber_loss(scaled, torch.zeros_like(scaled), delta=0.5),
        "lead error": errors[:, 0].abs().median(),
        "same move": (logits[:, 0].argmax(1) == shares.argmax(1)).float().mean(),
    }


def new_optimisers(network: Network) -> list[torch.optim.Optimizer]:
    """Muon (Jordan and others, 2024) for the convolutions, and Adam for the rest."""
    matrices = [p for name, p in network.named_parameters() if name.endswith("matrix")]
    others = [p for name, p in network.named_parameters() if not name.endswith("matrix")]
    return [
        torch.optim.Muon(matrices, lr=0.01, weight_decay=0.015),
        torch.optim.AdamW(others, lr=0.003, betas=(0.9, 0.99), weight_decay=0.01),
    ]


def step(
    network: Network, optimisers: list[torch.optim.Optimizer], batch: Batch, done: float
) -> None:
    """`done` is the part of the time that has passed."""
    found = losses(network, batch)
    network.zero_grad()
    torch.stack([found[name] * weight for name, weight in LOSS_WEIGHTS.items()]).sum().backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * min(0.1 + 200 * done, 1 - done)
        optimiser.step()


@torch.no_grad()
def report(network: Network, labels: Labels) -> None:
    for size in sorted(labels.by_size):
        found = losses(network, labels.tests[size]).items()
        print(f"  {size:2}:", ", ".join(f"{name} {value:.3f}" for name, value in found), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", required=True, type=Path)
    parser.add_argument("--out", required=True, type=Path)
    parser.add_argument("--minutes", required=True, type=float)
    parser.add_argument("--blocks", type=int, default=5)
    parser.add_argument("--channels", type=int, default=48, help="a multiple of 16, from 32")
    parser.add_argument("--cells", type=int, default=10_000, help="the points in a batch")
    arguments = parser.parse_args()
    network = Network(arguments.blocks, arguments.channels).to(DEVICE)
    optimisers = new_optimisers(network)
    parts = [network, *optimisers]
    checkpoint = arguments.out.with_suffix(".checkpoint")
    seconds, positions = 0.0, 0
    if checkpoint.exists():
        seconds, positions, states = torch.load(checkpoint, map_location=DEVICE)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    labels = Labels(arguments.data)
    allowed = 60 * arguments.minutes
    while seconds < allowed:
        labels.take_new_files()
        if not labels.by_size:
            parser.error(f"{arguments.data} needs at least two files of one size")
        due = min(seconds + SECONDS_BETWEEN_REPORTS, allowed)
        start = CLOCK() - seconds
        while seconds < due:
            batch = labels.draw(arguments.cells)
            step(network, optimisers, batch, seconds / allowed)
            positions += len(batch["cells"])
            seconds = CLOCK() - start
        print(f"{seconds / 60:.1f} minutes, {positions} positions")
        report(network, labels)
        export(
            network, f"qiyuan-b{arguments.blocks}c{arguments.channels}-s{positions}", arguments.out
        )
        torch.save(
            (seconds, positions, [part.state_dict() for part in parts]), f"{checkpoint}.part"
        )
        Path(f"{checkpoint}.part").replace(checkpoint)


if __name__ == "__main__":
    main()
