import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import qiyuan

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = DOCS / "examples" / "python"


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def results_against(opponent, game, bot, folder):
    seat = ["-engine", "name=bot", f"cmd={sys.executable}", f"arg={bot}", "proto=gtp"]
    output_of(
        "qiyuan",
        "match",
        game,
        *seat,
        "-engine",
        opponent,
        "-each",
        "nodes=200",
        "-rounds",
        "1",
        "-out",
        folder / "games.jsonl",
    )
    return [json.loads(line) for line in (folder / "games.jsonl").read_text().splitlines()[1:]]


def test_the_labels_of_the_go_network(tmp_path):
    games = tmp_path / "games.sgf"
    games.write_text("(;SZ[19]" + "".join(f";B[{x}d];W[{x}p]" for x in "cdefghijklmnopq") + ")")
    script = Path(__file__).parents[2] / "tools/train/go_network/label.py"
    flags = ["--teacher", "builtin", "--records", games, "--out", tmp_path, "--minutes", "0.01"]
    subprocess.run([sys.executable, script, *flags], check=True)
    labels = np.load(next(tmp_path.glob("19-*.npz")))
    has_stone = (labels["cells"] & 6) != 0
    assert has_stone.any() and (labels["policy"][:, :-1][has_stone] == -1).all()
    assert np.allclose(labels["policy"].clip(0).sum(1), 1, atol=0.01)


def test_the_review_finds_the_move_that_lost(tmp_path):
    engine = qiyuan.Engine("gomoku")
    engine.play("h8 h9 i8 i9 j8 a1 k8 g8 l8")
    engine.to_record().save(tmp_path / "game.sgf")
    assert "move 6, a1" in output_of(sys.executable, EXAMPLES / "review.py", tmp_path)


def test_the_bot_plays_whole_games(tmp_path):
    games = results_against("name=qiyuan", "othello", EXAMPLES / "bot.py", tmp_path)
    assert len(games) == 2 and not any("forfeit" in game for game in games)


@pytest.mark.parametrize("game", ["doudizhu", "junqi", "xiangqi"])
def test_a_bot_takes_a_seat_with_or_without_secrets(game, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(
        "import qiyuan\nqiyuan.run_bot(lambda game, _: print('thinking') or game.search(nodes=20).move)"
    )
    games = results_against("name=qiyuan", game, bot, tmp_path)
    assert games and not any("forfeit" in game for game in games)


def test_the_network_learns():
    wins = re.search(r"won (\d+) of 40", output_of(sys.executable, EXAMPLES / "train.py"))
    assert int(wins[1]) >= 30
