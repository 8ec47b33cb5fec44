"""Labels Go positions with a network's own outputs, for fit.py.

    python label.py --teacher MODEL.bin.gz --records GAMES.sgf --out DATA --minutes 30

Positions come from the records, from short excursions off them, and from games that the teacher's
policy plays with some blunders. Each file in DATA is complete when it appears, and runs with
different seeds may share the folder.
"""

import argparse
import collections
import itertools
import random
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import qiyuan
from numpy.typing import NDArray

COLUMNS = "ABCDEFGHJKLMNOPQRST"
# The part of the time that each size of board gets.
SHARES = {19: 0.55, 13: 0.13, 9: 0.26, 7: 0.015, 11: 0.02, 16: 0.025}
RULES = {
    "ko=positional": 0.35,
    "ko=simple": 0.1,
    "ko=situational,compensation=n-1": 0.1,
    "ko=situational,compensation=0,suicide=yes": 0.1,
    "ko=simple,scoring=territory": 0.3,
    "scoring=territory": 0.05,
}
CELLS_IN_A_FILE = 1_000_000


class Label(NamedTuple):
    """For the seat to move. Cells go row by row from the top left."""

    cells: NDArray[np.uint32]  # The input planes, as bits.
    globals: NDArray[np.float32]
    policy: NDArray[np.float16]  # The pass is last, and illegal moves have -1.
    ownership: NDArray[np.int8]  # In 127ths.
    values: NDArray[np.float32]  # Win, loss, no result, lead, margin, and the margin's deviation.


class Teacher:
    """A game in an engine that has the teacher's network, and the labels taken so far."""

    def __init__(self, program: str, model: str) -> None:
        self.process = subprocess.Popen(
            [program, "gtp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.ask(f"set_option network {model}")
        self.labels: dict[int, list[Label]] = collections.defaultdict(list)
        self.size = 0
        self.komi = self.usual_komi = self.white_lead = 0.0

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        reply = "".join(itertools.takewhile(str.strip, self.process.stdout))
        if not reply.startswith("="):
            raise ValueError(f"{command}: {reply}")
        return reply[1:].strip()

    def start(self, size: int, handicap: int = 0) -> None:
        (rules,) = random.choices(list(RULES), list(RULES.values()))
        self.size = size
        self.komi = self.usual_komi = 0.5 if handicap else random.choice([6.5, 7, 7.5, 7.5])
        self.white_lead = 0
        self.ask(f"set_game go:size={size},komi={self.komi},handicap={handicap},{rules}")
        self.ask("qiyuan-passing " + random.choice(["polite", "cleanup"]))

    def vary_komi(self) -> None:
        """A close game teaches the most about values, and a lopsided one has to be known too."""
        near_fair = self.komi - self.white_lead + random.gauss(0, 0.4 * self.size)
        self.komi = self.usual_komi if random.random() < 0.45 else round(2 * near_fair) / 2
        self.ask(f"komi {self.komi}")

    def label(self) -> Label:
        global_inputs, cells = self.ask("qiyuan-inputs").split("\n")
        head, rest = self.ask(f"kata-raw-nn {random.randrange(8)}").split("policy\n")
        policy, ownership = rest.replace("policyPass", "").split("whiteOwnership")
        said = {key: float(value) for key, value in map(str.split, head.splitlines())}
        sign = 1 if self.ask("to_move") == "1" else -1
        margin = said["whiteScoreSelfplay"]
        self.white_lead = said["whiteLead"]
        values = [
            *[said["whiteWin"], said["whiteLoss"]][::sign],
            said["noResult"],
            sign * self.white_lead,
            sign * margin,
            max(said["whiteScoreSelfplaySq"] - margin**2, 0) ** 0.5,
        ]
        label = Label(
            np.fromstring(cells, np.uint32, sep=" "),
            np.fromstring(global_inputs, np.float32, sep=" "),
            np.fromstring(policy.replace("NAN", "-1"), sep=" ").astype(np.float16),
            (np.fromstring(ownership, sep=" ") * 127 * sign).round().astype(np.int8),
            np.array(values, np.float32),
        )
        self.labels[self.size].append(label)
        return label

    def play_like(self, label: Label, temperature: float) -> bool:
        """Plays a move drawn from the policy. False if that ends the game."""
        odds = np.where(label.policy < 0, 0, np.abs(label.policy.astype(float)) + 1e-7)
        (cell,) = random.choices(range(len(odds)), (odds ** (1 / temperature)).tolist())
        row, column = divmod(cell, self.size)
        self.ask("move " + ("pass" if row == self.size else f"{COLUMNS[column]}{self.size - row}"))
        return self.ask("result") == "ongoing"

    def play_on(self, plies: int, wild_plies: int = 0) -> None:
        for ply in range(plies):
            is_wild = ply < wild_plies or random.random() < 0.07
            if not self.play_like(self.label(), 3 if is_wild else 0.9):
                return
            if random.random() < 0.2:
                self.vary_komi()

    def follow(self, record: qiyuan.Record) -> None:
        """Labels a position every few moves, or the ones that a search would reach from it."""
        self.start(self.size)
        self.ask(f"set_position {record.start}")
        done = 0
        while (due := done + random.randint(4, 16)) < len(record.moves):
            self.ask("move " + " ".join(record.moves[done:due]))
            done = due
            if random.random() < 0.4:
                self.vary_komi()
            label = self.label()
            if random.random() < 0.4:
                if self.play_like(label, 2.5):
                    self.label()
                self.ask("undo")
        # Records stop before the neutral points, the captures and the passes.
        if done > 0.65 * self.size**2 and random.random() < 0.25:
            self.play_on(self.size**2)


def read_games(paths: list[str]) -> Iterator[qiyuan.Record]:
    for path in itertools.cycle(paths):
        reader = qiyuan.read_records(path, "go")
        while True:
            try:
                yield next(reader)
            except ValueError:
                continue
            except StopIteration:
                break


def label_one_game(teacher: Teacher, size: int, games: Iterator[qiyuan.Record]) -> None:
    if size == 19 and random.random() < 0.97:
        # Neighbours in a collection tend to be alike.
        record = next(itertools.islice(games, random.randrange(12), None))
        teacher.size = len(qiyuan.Engine(record.game).position().split()[0].split("/"))
        try:
            teacher.follow(record)
        except ValueError:
            pass  # It breaks the rules that were drawn for it.
        return
    most_stones = 9 if size in (13, 19) else 4
    has_handicap = random.random() < (0.7 if size == 19 else 0.12)
    teacher.start(size, random.randint(2, most_stones) if has_handicap else 0)
    teacher.play_on(2 * size**2, wild_plies=random.randrange(size // 2 + 2))


def save(labels: list[Label], path: Path) -> None:
    columns: dict[str, Any] = {
        field: np.stack([getattr(label, field) for label in labels]) for field in Label._fields
    }
    with path.with_suffix(".part").open("wb") as file:
        np.savez(file, **columns)
    path.with_suffix(".part").replace(path)
    labels.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--teacher", required=True, help="a KataGo model file")
    parser.add_argument("--records", required=True, nargs="+", help="files of 19x19 games")
    parser.add_argument("--out", required=True, type=Path)
    parser.add_argument("--minutes", required=True, type=float)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--program", default="qiyuan")
    arguments = parser.parse_args()
    random.seed(arguments.seed)
    arguments.out.mkdir(parents=True, exist_ok=True)
    teacher = Teacher(arguments.program, arguments.teacher)
    games = read_games(arguments.records)
    spent = dict.fromkeys(SHARES, 0.0)
    is_over = False
    while not is_over:
        size = min(SHARES, key=lambda size: spent[size] / SHARES[size])
        start = time.monotonic()
        label_one_game(teacher, size, games)
        spent[size] += time.monotonic() - start
        is_over = sum(spent.values()) >= 60 * arguments.minutes
        for size, labels in teacher.labels.items():
            if labels and (is_over or len(labels) * size**2 >= CELLS_IN_A_FILE):
                save(labels, arguments.out / f"{size}-{arguments.seed}-{time.time_ns()}.npz")


if __name__ == "__main__":
    main()
