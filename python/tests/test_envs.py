"""The Gymnasium environments."""

import copy
import multiprocessing
import os
import pickle
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import mapc

both_games = pytest.mark.parametrize("name", ["mapc/Cave-v0", "mapc/N-v0"])


@both_games
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"observation": "guided"},
        {"observation": "view"},
        {"observation": "pixels", "frame_skip": 3},
    ],
)
def test_check_env_passes_with_no_warning(name: str, options: dict[str, Any]) -> None:
    check_env(gymnasium.make(name, render_mode="rgb_array", **options).unwrapped)


def assert_same(ours: Any, theirs: Any) -> None:
    assert data_equivalence(ours, theirs, exact=True), (ours, theirs)


@both_games
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("count", "threads", "observation"), [(5, 1, "compact"), (5, 1, "view"), (70, 3, "guided")]
)
def test_the_native_vector_equals_the_sync_one(
    name: str, mode: AutoresetMode, count: int, threads: int, observation: str
) -> None:
    options: dict[str, Any] = {
        "observation": observation,
        "frame_skip": 30,
        "max_episode_steps": 25,
    }
    native = gymnasium.make_vec(name, count, autoreset_mode=mode, threads=threads, **options)
    plain = gymnasium.make_vec(name, count, "sync", {"autoreset_mode": mode}, **options)
    assert not isinstance(native.unwrapped, gymnasium.vector.SyncVectorEnv)
    assert (native.observation_space, native.action_space) == (
        plain.observation_space,
        plain.action_space,
    )
    native.action_space.seed(1)
    endings = np.zeros(2, int)
    seeds: Any
    for seeds in (7, None, [3] * count):
        assert_same(native.reset(seed=seeds), plain.reset(seed=seeds))
        for _ in range(60):
            actions = native.action_space.sample()
            step = native.step(actions)
            assert_same(step, plain.step(actions))
            assert step[0] in native.observation_space
            endings += step[2].sum(), step[3].sum()
            if mode == AutoresetMode.DISABLED and (ended := step[2] | step[3]).any():
                resets = (envs.reset(options={"reset_mask": ended}) for envs in (native, plain))
                assert_same(*resets)
    assert endings.all(), "both terminations and truncations are compared"


@both_games
def test_pixels_and_frames_are_the_same_in_both_vectors(name: str) -> None:
    options: dict[str, Any] = {"observation": "pixels", "size": (64, 48), "frame_skip": 9}
    options["render_mode"] = "rgb_array"
    native = gymnasium.make_vec(name, 3, **options)
    plain = gymnasium.make_vec(name, 3, "sync", **options)
    assert_same(native.reset(seed=1), plain.reset(seed=1))
    for action in range(4):
        assert_same(native.step([action] * 3), plain.step([action] * 3))
    assert_same(native.render(), plain.render())


def test_a_caves_observation_and_rewards() -> None:
    cave = "set minscore 3; put player (1,1); put sapphire (1,2); put exit (1,3);"
    cave += "put boulder (2,4); put empty (3,4);"
    env = gymnasium.make("mapc/Cave-v0", levels=mapc.compile(cave))
    assert env.reset(seed=0)[0][:7].tolist() == [1, 1, 1, 3, 3, 0, 0]
    observation, reward, terminated, truncated, _ = env.step(4)
    assert (reward, terminated, truncated) == (0.53, False, False)
    assert observation[:7].tolist() == [1, 2, 1, 3, 0, 1, 0]
    window, number = observation[8:].reshape(9, 9), mapc.CAVE_TILES.index
    assert window[4, 4:6].tolist() == [number("player"), number("exit")]
    assert (window[0, 0], window[6, 6]) == (number("steel"), number("boulder") + 32)
    info = {"level": 0, "ticks": 2, "score": 3, "is_success": True}
    assert env.step(4)[1:] == (1.0, True, False, info)


def test_an_n_levels_observation() -> None:
    level = mapc.compile(f"{'0' * 713}|5^60,564!12^96,564!0^60,528!11^456,564,258,564")
    observation, _ = gymnasium.make("mapc/N-v0", levels=level).reset(seed=0)
    assert observation[:4] == pytest.approx([60 / 396 - 1, 564 / 300 - 1, 0, 0])
    assert observation[13:19] == pytest.approx([-1, 0.25, 0, 0, 0, 0])
    assert observation[19:28] == pytest.approx([1, 0.5, 0, 0, 0, 0, 1, 0, -0.5])
    assert observation[37:].reshape(5, 5).tolist() == [[1, 0, 0, 0, 0]] * 3 + [[1] * 5] * 2


def test_a_demo_wins_in_the_environment_for_the_documented_rewards(examples: mapc.Pack) -> None:
    level = examples["Night shift"]
    trace = level.machine().trace(level.demo or "")
    env = gymnasium.make("mapc/N-v0", levels=level)
    env.reset(seed=0)
    steps = [env.step([0, 1, 2, 0, 3, 4, 5, 3][keys & 7]) for keys in trace["action"][1:]]
    assert [step[2] for step in steps] == [False] * (len(steps) - 1) + [True]
    assert sum(float(step[1]) for step in steps) == pytest.approx(1.5 + 0.01 * trace["gold"][-1])
    replay = level.machine()
    replay.play(env.get_wrapper_attr("machine").input)
    assert (replay.outcome, replay.ticks) == ("won", len(steps))


def test_the_games_clock_terminates_and_a_step_limit_truncates() -> None:
    levels = mapc.compile("set maxtime 1; put player (1,1); put exit (9,9);")
    for limit, expected in [(None, (-1, True, False)), (1, (0, False, True))]:
        env = gymnasium.make("mapc/Cave-v0", limit, levels=levels, frame_skip=5)
        env.reset(seed=0)
        steps = [env.step(0)[1:4] for _ in range(limit or 2)]
        assert steps[-1] == expected


@both_games
def test_levels_are_drawn_by_the_seed_or_chosen(name: str) -> None:
    env = gymnasium.make(name).unwrapped
    again = pickle.loads(pickle.dumps(env))
    drawn = [env.reset(seed=seed)[1]["level"] for seed in range(80)]
    assert drawn == [again.reset(seed=seed)[1]["level"] for seed in range(80)]
    assert set(drawn) == set(range(len(again.levels)))
    assert env.reset(options={"level": 2})[1]["level"] == 2


def test_observations_of_real_and_untidy_levels_stay_in_their_space(corpus: Path) -> None:
    for file in ["n/levels.txt", "nreality/examples.txt", "nreality/found/numa-odd.txt"]:
        options: dict[str, Any] = {"observation": "guided", "frame_skip": 7, "progress_reward": 1}
        envs = gymnasium.make_vec("mapc/N-v0", 256, levels=corpus / file, **options)
        envs.reset(seed=0)
        envs.action_space.seed(0)
        for _ in range(100):
            observations, rewards, *_ = envs.step(envs.action_space.sample())
            assert observations in envs.observation_space and np.isfinite(rewards).all()


@pytest.mark.parametrize(
    "options",
    [
        {"num_envs": 0},
        {"num_envs": 10**9},
        {"frame_skip": 0},
        {"frame_skip": -1},
        {"threads": 0},
        {"max_episode_steps": 0},
        {"observation": "sound"},
        {"observation": "pixels", "size": (0, 9)},
        {"progress_reward": float("nan")},
        {"levels": []},
    ],
)
def test_bad_options_are_refused(options: dict[str, Any]) -> None:
    with pytest.raises(ValueError):
        gymnasium.make_vec("mapc/N-v0", **options)


def test_bad_steps_are_refused_and_change_nothing() -> None:
    envs = gymnasium.make_vec("mapc/N-v0", 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=0)
    for actions in ([0, 6], [-1, 0], [0], [0.5, 0], [[0, 0]], None):
        with pytest.raises(ValueError):
            envs.step(actions)
    with pytest.raises(IndexError):
        envs.reset(options={"level": 99})
    strided = np.zeros((2, 2), np.int32)[:, 0]
    assert envs.step(strided)[4]["ticks"].tolist() == [1, 1]


def test_what_is_remembered_between_steps_changes_no_observation(corpus: Path) -> None:
    """A reset of no episode works every observation out from the state alone."""
    nobody = {"reset_mask": np.zeros(256, np.bool_)}
    for file in ["n/levels.txt", "nreality/examples.txt"]:
        envs = gymnasium.make_vec("mapc/N-v0", 256, levels=corpus / file, max_episode_steps=300)
        envs.reset(seed=0)
        random = np.random.default_rng(0)
        for _ in range(300):
            actions = random.integers(6, size=256)
            steps = [envs.step(actions) for _ in range(random.integers(1, 12))]
            assert_same(steps[-1][0], envs.reset(options=nobody)[0])


def test_levels_may_be_several_files_and_packs(examples: mapc.Pack) -> None:
    folder = Path(__file__).parents[2] / "examples" / "caves"
    files = [folder / "first-dig.emdl", str(folder / "powder-room.emdl")]
    with pytest.warns(UserWarning, match="left out 11 of 14 levels"):
        env = gymnasium.make("mapc/Cave-v0", levels=[files, examples[2:]]).unwrapped
    names = [level.name for level in env.get_wrapper_attr("levels")]
    assert names == ["First dig", "Powder room", "Tomato harvest"]
    assert env.reset(options={"level": examples["Tomato"]})[1]["level"] == 2


@both_games
def test_a_deep_copy_goes_on_with_the_episode_by_itself(name: str) -> None:
    env: Any
    for env, action in [(gymnasium.make(name), 2), (gymnasium.make_vec(name, 2), [2, 4])]:
        env.reset(seed=3)
        env.step(action)
        fork = copy.deepcopy(env)
        steps = [env.step(action) for _ in range(20)]
        assert_same([fork.step(action) for _ in range(20)], steps)


@both_games
def test_the_pickle_of_a_vector_holds_its_options(name: str) -> None:
    options: dict[str, Any] = {"observation": "guided", "frame_skip": 3, "max_episode_steps": 2}
    envs = gymnasium.make_vec(name, 3, autoreset_mode=AutoresetMode.SAME_STEP, **options)
    again = pickle.loads(pickle.dumps(envs))
    assert_same(again.reset(seed=1), envs.reset(seed=1))
    for _ in range(5):
        assert_same(again.step([1, 2, 4]), envs.step([1, 2, 4]))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_threads_work_in_the_child_of_a_fork() -> None:
    envs = gymnasium.make_vec("mapc/N-v0", 64, threads=2)
    envs.reset(seed=0)
    child = multiprocessing.get_context("fork").Process(target=envs.step, args=([0] * 64,))
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


def test_minus_one_steps_is_no_limit_as_it_is_for_make() -> None:
    envs = gymnasium.make_vec("mapc/N-v0", 2, max_episode_steps=-1)
    envs.reset(seed=1)
    assert not any(envs.step(np.zeros(2, int))[3].any() for _ in range(5))


def test_wrappers_of_single_environments_work_in_the_sync_vector() -> None:
    wrappers = [gymnasium.wrappers.TimeAwareObservation]
    envs = gymnasium.make_vec("mapc/N-v0", 2, "sync", wrappers=wrappers, max_episode_steps=9)
    assert envs.reset(seed=1)[0].shape == (2, 63)
