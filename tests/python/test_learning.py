import numpy as np
import pytest
import qiyuan
from pettingzoo.test import api_test, seed_test


def uniform(observations, masks):
    return masks, np.full(len(masks), 0.5)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo_accepts_the_environment(game):
    api_test(qiyuan.env(game), num_cycles=50)
    seed_test(lambda: qiyuan.env(game), num_cycles=20)


def test_an_environment_rewards_the_winner():
    env = qiyuan.env("othello")
    env.reset()
    for text in "e6 f4 e3 f6 g5 d6 e7 f5 c5".split():
        env.step(env.game_state.parse_move(text))
    assert env.rewards == {"player_0": 1, "player_1": -1}
    assert all(env.terminations.values())


def test_a_batch_steps_as_its_states_do(game):
    batch = qiyuan.Batch(game, 3, seed=1, threads=2)
    for _ in range(80):
        states, moves = list(batch), batch.random_moves()
        assert np.array_equal(batch.masks(), [state.mask() for state in states])
        assert np.array_equal(batch.observations(), [state.observation() for state in states])
        assert batch.to_move().tolist() == [state.to_move for state in states]
        rewards, ended = batch.step(moves)
        for index, state in enumerate(states):
            state.play(moves[index])
            assert ended[index] == state.is_over
            assert np.flatnonzero(rewards[index] > 0).tolist() == state.winners()
            assert batch[index].history == ([] if state.is_over else state.history)


@pytest.mark.parametrize("seed", [-1, 2**64])
def test_a_seed_out_of_range_is_a_value_error(seed):
    for make in (qiyuan.State, qiyuan.Engine, lambda game, seed: qiyuan.Batch(game, 2, seed)):
        with pytest.raises(ValueError, match="a seed must be"):
            make("othello", seed)


def test_a_batch_with_one_bad_move_plays_none():
    batch = qiyuan.Batch("othello", 2)
    with pytest.raises(ValueError, match="game 1"):
        batch.step(np.array([19, 0]))
    with pytest.raises(ValueError, match="one move for each"):
        batch.step(np.array([19]))
    assert batch[0].history == []


def test_mcts_asks_in_batches(state):
    sizes = []

    def evaluate(observations, masks):
        assert observations.shape[1:] == state.observation().shape and masks.any(1).all()
        sizes.append(len(masks))
        return uniform(observations, masks)

    tried = state.mcts(evaluate, simulations=64, batch=8)
    assert {one.move for one in tried} <= set(state.legal_moves())
    assert tried[0].visits > 0 and 1 < max(sizes) <= 8


def test_mcts_follows_the_evaluators_weights_and_values():
    state = qiyuan.State("gomoku")
    assert (
        state.mcts(lambda _, masks: (masks * (np.arange(226) == 17), np.full(len(masks), 0.5)))[
            0
        ].move
        == 17
    )

    def owning_d3_wins(observations, masks):
        return masks, 0.5 + 0.4 * (observations[:, 0, 2, 3] - observations[:, 1, 2, 3])

    state = qiyuan.State("othello")
    assert state.move_text(state.mcts(owning_d3_wins, simulations=12, batch=1)[0].move) == "d3"


def test_mcts_does_not_see_the_secrets():
    state = qiyuan.State("doudizhu:bidding=false", 4)
    other = qiyuan.State.from_view(state.game, state.to_move, state.view(state.to_move), seed=5)

    def by_hand(observations, masks):
        return masks, observations[:, 0, 0].mean(1)

    first, second = ([(t.move, t.win_rate) for t in s.mcts(by_hand, 60)] for s in (state, other))
    assert first == second


@pytest.mark.parametrize(
    ("evaluate", "error"),
    [
        (lambda observations, masks: None, ValueError),
        (lambda observations, masks: (masks[:, 1:], np.zeros(len(masks))), ValueError),
        (lambda observations, masks: (masks * np.nan, np.zeros(len(masks))), ValueError),
        (lambda observations, masks: (masks, np.full(len(masks), 2)), ValueError),
        (lambda observations, masks: 1 / 0, ZeroDivisionError),
    ],
)
def test_a_faulty_evaluator_raises(evaluate, error):
    with pytest.raises(error):
        qiyuan.State("othello").mcts(evaluate)
