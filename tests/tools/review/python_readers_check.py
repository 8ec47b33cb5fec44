"""Usage: python_readers_check.py QIYUAN SAMPLES FOLDER. Has sgfmill and cchess judge our files."""

import random
import subprocess
import sys
from pathlib import Path

import cchess
from sgfmill import sgf

qiyuan, samples, folder = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])


def convert(data, to):
    command = [qiyuan, "convert", "-", "-", "--to", to]
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def grow(node, free, depth, rng):
    for point in rng.sample(free, rng.choice([1, 1, 1, 2, 3]) if depth else 0):
        child = node.new_child()
        if rng.random() < 0.1:
            child.set("AB", {point})
        else:
            child.set_move(rng.choice("bw"), point)
        if rng.random() < 0.3:
            child.set("C", "黑 [a\\]\n\nb: c")
            child.set("LB", [(rng.choice(free), "A")])
            child.set("BL", 12.5)
        grow(child, [other for other in free if other != point], depth - 1, rng)


def sgf_tree(node):
    return {name: node.get(name) for name in node.properties()}, [sgf_tree(child) for child in node]


for seed in range(10):
    game = sgf.Sgf_game(19)
    for name, value in {"PB": "黑方", "BR": "3k", "RO": "2", "RE": "W+R", "TM": 600}.items():
        game.get_root().set(name, value)
    apart = [(row, column) for row in range(0, 19, 2) for column in range(0, 19, 2)]
    grow(game.get_root(), apart, 8, random.Random(seed))
    ours = sgf.Sgf_game.from_bytes(convert(game.serialise(), "sgf"))
    assert sgf_tree(ours.get_root()) == sgf_tree(game.get_root()), f"seed {seed}"


def xqf_lines(data):
    path = folder / "game.xqf"
    path.write_bytes(data)
    lines = cchess.read_from_xqf(str(path)).dump_moves()
    return sorted([(move.to_iccs(), move.annote) for move in line["moves"]] for line in lines)


scrambled = (samples / "scrambled.xqf").read_bytes()
assert len(xqf_lines(scrambled)) == 2
assert xqf_lines(convert(scrambled, "xqf")) == xqf_lines(scrambled)
tree = xqf_lines(convert((samples / "tree.pgn").read_bytes(), "xqf"))
assert [line[-1][0] for line in tree] == ["b9c7", "h0g2", "i0i1", "i9h9"], tree
print("sgfmill and cchess read our trees whole")
