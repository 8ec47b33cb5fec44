"""Random games from Python, beside cshogi, OpenSpiel and RLCard: their speed, and whether the
legal moves agree. Those three have to be installed."""

import os
import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import cshogi
import pyspiel
import qiyuan
import rlcard

# cshogi ends no game by repetition, so both sides stop there.
LONGEST_SHOGI = 256
Player = Callable[[], int]  # Plays a little, and returns how many moves that was.


def ours(game: str, longest: int = 10_000) -> int:
    state = qiyuan.State(game, random.getrandbits(32))
    for ply in range(longest):
        moves = state.legal_moves()
        if not moves:
            return ply
        state.play(random.choice(moves))
    return longest


def ours_in_batch(batch: qiyuan.Batch) -> int:
    batch.step(batch.random_moves())
    return len(batch)


def with_cshogi() -> int:
    board = cshogi.Board()
    for ply in range(LONGEST_SHOGI):
        moves = list(board.legal_moves)
        if not moves:
            return ply
        board.push(random.choice(moves))
    return LONGEST_SHOGI


def with_open_spiel(game: Any) -> int:
    state = game.new_initial_state()
    while moves := state.legal_actions():
        state.apply_action(random.choice(moves))
    return int(state.move_number())


def with_rlcard(game: Any) -> int:
    """Its game alone, without the environment's observations."""
    state, _ = game.init_game()
    plies = 0
    while not game.is_over():
        state, _ = game.step(random.choice(state["actions"]))
        plies += 1
    return plies


def speeds(*players: Player, clock: Callable[[], float] = time.process_time) -> list[float]:
    """Moves a second by that clock. The players take turns, so that they share any noise."""
    moves, seconds = [0] * len(players), [0.0] * len(players)
    for _ in range(5):
        for index, play in enumerate(players):
            began = clock()
            while clock() < began + 0.2:
                moves[index] += play()
            seconds[index] += clock() - began
    return [count / spent for count, spent in zip(moves, seconds, strict=True)]


def check_agreement(
    game: str, start: Callable[[], Any], texts: Callable[[Any], dict[str, int]], play: str
) -> None:
    positions = 0
    for _ in range(1000):
        state, peer = qiyuan.State(game), start()
        while len(state.history) < LONGEST_SHOGI:
            own, theirs = {state.move_text(move): move for move in state.legal_moves()}, texts(peer)
            if state.is_over and theirs and game == "shogi" and peer.is_draw():
                break
            if own.keys() != theirs.keys():
                raise SystemExit(f"{state.position()}: {own.keys() ^ theirs.keys()}")
            positions += 1
            if not own:
                break
            text = random.choice(sorted(own))
            state.play(own[text])
            getattr(peer, play)(theirs[text])
    print(f"{game}: the legal moves agree in 1,000 games, {positions:,} positions")


def main() -> None:
    random.seed(1)
    othello, go = pyspiel.load_game("othello"), pyspiel.load_game("go(board_size=19)")
    peers: dict[str, Player] = {
        "shogi": with_cshogi,
        "othello": partial(with_open_spiel, othello),
        "go": partial(with_open_spiel, go),
        "doudizhu:bidding=false": partial(with_rlcard, rlcard.make("doudizhu").game),
    }
    longest = {"shogi": LONGEST_SHOGI, "go": go.max_game_length()}
    for game, peer in peers.items():
        loop = partial(ours, game, longest.get(game, 10_000))
        own, theirs, batched = speeds(loop, peer, partial(ours_in_batch, qiyuan.Batch(game, 256)))
        threads = os.cpu_count() or 1
        large = partial(ours_in_batch, qiyuan.Batch(game, 2048, threads=threads))
        (threaded,) = speeds(large, clock=time.perf_counter)
        print(
            f"{game}: {own:,.0f} moves a second, {own / theirs:.2f} times the peer's {theirs:,.0f};"
            f" in a batch {batched:,.0f}, {batched / own:.1f} times the loop;"
            f" on {threads} threads {threaded:,.0f}, {threaded / own:.1f} times"
        )
    check_agreement(
        "shogi",
        cshogi.Board,
        lambda board: {cshogi.move_to_usi(m): m for m in board.legal_moves},
        "push",
    )
    check_agreement(
        "othello",
        othello.new_initial_state,
        lambda state: {state.action_to_string(m): m for m in state.legal_actions()},
        "apply_action",
    )


if __name__ == "__main__":
    main()
