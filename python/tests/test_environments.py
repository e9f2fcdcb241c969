import pickle
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from conftest import ROOT
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from pettingzoo.test import api_test, render_test, seed_test

from grounded_decision import ProtocolError, gymnasium, pettingzoo

SEVERAL = ["tictactoe", "connect4", "checkers", "go", "hexxagon", "chinese_checkers"]
ALONE = ["snake", "tetris", "minesweeper", "2048", "breakout"]


def pick(rng, masks):
    return (rng.random(masks.shape) * masks).argmax(-1)


# It warns of the very layout, with a mask beside the observation, that its own board games have.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("game", "spec"),
    [(game, {}) for game in SEVERAL]
    + [
        ("chinese_checkers", {"players": 6, "max_steps": 40}),
        ("chinese_checkers", {"players": 3, "agents": ["greedy", "you", "you"]}),
        ("connect4", {"guarded": True, "size": "5x4"}),
    ],
)
def test_pettingzoo_accepts_each_game(game, spec):
    api_test(pettingzoo.env(game, **spec), num_cycles=200)
    seed_test(lambda: pettingzoo.env(game, **spec), num_cycles=50)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("guarded", [False, True])
@pytest.mark.parametrize(
    ("game", "spec"),
    [(game, {}) for game in ALONE]
    + [("tetris", {"rules": {"mode": "realtime"}})]
    + [(game, {"agents": ["random", "you"]}) for game in SEVERAL],
)
def test_gymnasium_accepts_each_game(game, spec, guarded):
    with gymnasium.make(game, guarded=guarded, **spec) as env:
        check_env(env, skip_render_check=True)


@pytest.mark.parametrize(
    ("ours", "theirs"), [("tictactoe", "tic_tac_toe"), ("connect4", "connect_four")]
)
def test_many_games_agree_with_openspiel(ours, theirs, server):
    envs, game = gymnasium.make_vec(ours, 32, url=server.url), pyspiel.load_game(theirs)
    states, rng, wins = [game.new_initial_state() for _ in range(32)], np.random.default_rng(1), 0
    planes, info = envs.reset(seed=1)
    for _ in range(100):
        actions = pick(rng, info["action_mask"])
        planes, rewards, terminated, truncated, info = envs.step(actions)
        for place, state in enumerate(states):
            if state.is_terminal():
                state, reward = game.new_initial_state(), 0
                states[place] = state
            else:
                actor = state.current_player()
                state.apply_action(actions[place])
                reward = state.returns()[actor]
            assert (rewards[place], terminated[place]) == (reward, state.is_terminal())
            assert list(info["action_mask"][place].nonzero()[0]) == state.legal_actions()
            marks = [".xo", ".ox"][info["seat"][place]]
            drawn = ["".join(marks[code] for code in row) for row in planes[place].argmax(-1)]
            assert drawn == str(state).split()
        wins += rewards.sum()
        assert not truncated.any()
    assert wins > 50
    envs.close()


def test_a_cut_off_game_is_truncated_and_a_crash_terminated():
    with gymnasium.make("snake", size="8x8", max_steps=2) as env:
        env.reset(seed=0)
        assert [env.step(1)[2:4] for _ in range(2)] == [(False, False), (False, True)]
        with pytest.raises(ResetNeeded):
            env.step(1)
    with gymnasium.make("snake", size="8x8", render_mode="ansi") as env:
        env.reset(seed=0)
        assert env.render().startswith("4,5 ll")
        assert [env.step(1)[2:4] for _ in range(4)][2:] == [(False, False), (True, False)]


def test_a_masked_action_forfeits_unless_the_seat_is_guarded():
    for guarded, expected in [(False, (-1, True, False)), (True, (0, False, True))]:
        with gymnasium.make("snake", guarded=guarded) as env:
            env.reset(seed=0)
            assert not env.action_masks()[3]
            _, reward, terminated, _, info = env.step(3)
            assert (reward, terminated, info["overridden"], info["illegal"]) == (*expected, True)
    env = pettingzoo.env("tictactoe")
    env.reset()
    env.step(4)
    env.step(4)
    assert env.rewards == {"player_0": 0, "player_1": -1}
    assert all(env.terminations.values())


def test_the_shield_keeps_a_random_snake_alive():
    deaths = []
    for guarded in [False, True]:
        envs, rng = (
            gymnasium.make_vec("snake", 16, size="6x6", guarded=guarded),
            np.random.default_rng(0),
        )
        envs.reset(seed=0)
        deaths.append(sum(envs.step(rng.integers(4, size=16))[2].sum() for _ in range(100)))
    assert deaths[0] > 100 and deaths[1] == 0


def test_rewards_add_up_to_the_score_under_gymnasiums_wrappers():
    envs = DictInfoToList(
        RecordEpisodeStatistics(gymnasium.make_vec("minesweeper", 8, size="beginner"))
    )
    rng, (planes, infos), ended = np.random.default_rng(0), envs.reset(seed=0), 0
    for _ in range(30):
        planes, *_, infos = envs.step(np.array([pick(rng, info["action_mask"]) for info in infos]))
        for board, info in zip(planes, infos, strict=True):
            if "episode" in info:
                ended += 1
                assert info["episode"]["r"] == 81 - board[..., -1].sum()
    assert ended > 8


def test_each_agent_observes_from_its_own_side():
    env = pettingzoo.env("connect4")
    env.reset()
    env.step(3)
    first, second = (env.observe(agent) for agent in env.agents)
    assert [seen["observation"][5, 3].argmax() for seen in (first, second)] == [1, 2]
    assert [seen["action_mask"].sum() for seen in (first, second)] == [0, 7]


def test_pettingzoo_accepts_the_rendering(capsys):
    render_test(lambda render_mode: pettingzoo.env("tictactoe", render_mode=render_mode))
    assert capsys.readouterr().out.startswith(".../.../...")


def test_gymnasium_batches_the_infos_as_we_do():
    theirs, ours = (
        SyncVectorEnv([lambda: gymnasium.make("2048")] * 2),
        gymnasium.make_vec("2048", 2),
    )
    kinds = [{name: rows.dtype for name, rows in e.reset()[1].items()} for e in (theirs, ours)]
    assert kinds[0] == kinds[1]


def test_a_pickled_environment_is_a_new_one_of_its_kind():
    env = pettingzoo.env("connect4", size="5x4")
    env.reset()
    env.step(0)
    copy = pickle.loads(pickle.dumps(env))
    copy.reset()
    assert [each.last()[0]["observation"][..., 0].sum() for each in (env, copy)] == [19, 20]


def test_large_specs_reopen_without_a_deadlock():
    envs = gymnasium.make_vec("2048", 64, salt="x" * 100_000)
    assert envs.reset(seed=0)[0][..., 1:].sum() == 2 * 64


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="name your opponent"):
        gymnasium.make("go")
    with pytest.raises(TypeError, match="sise"):
        gymnasium.make("snake", sise="6x6")
    with pytest.raises(ProtocolError, match="1x1"):
        gymnasium.make("snake", size="1x1")
    envs = gymnasium.make_vec("2048", 2)
    with pytest.raises(ResetNeeded, match="reset"):
        envs.step([0, 0])
    envs.reset()
    for actions, cause in [
        ([0], "each of 2"),
        ([0.5, 1], "whole"),
        ([0, 4], "0 to 3"),
        ([-1, 0], "0 to 3"),
    ]:
        with pytest.raises(ValueError, match=cause):
            envs.step(actions)


@pytest.mark.parametrize("flags", [[], ["--guarded"]])
def test_the_example_learner_improves(flags):
    command = [sys.executable, ROOT / "examples/learn_snake.py", *flags]
    rounds = [line.split() for line in subprocess.check_output(command, text=True).splitlines()]
    assert float(rounds[-1][2]) > 1.25 * float(rounds[0][2])
    assert all(words[-2] == "0%" for words in rounds) == bool(flags)
