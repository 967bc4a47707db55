"""Episodes that start where they are told to, and demonstrations."""

from typing import Any

import gymnasium
import numpy as np
import pytest

import mapc

each_game = pytest.mark.parametrize(
    ("name", "title"), [("mapc/Cave-v0", "First dig"), ("mapc/N-v0", "Night shift")]
)


@each_game
@pytest.mark.parametrize("observation", ["compact", "guided", "view"])
def test_a_demonstration_is_what_its_actions_see(name: str, title: str, observation: str) -> None:
    env: Any = gymnasium.make(name, observation=observation)
    seen, info = env.reset(options={"level": title})
    observations, actions = env.unwrapped.demonstration(title)
    for expected, action in zip(observations, actions, strict=True):
        assert not info["is_success"] and (seen == expected).all()
        seen, *_, info = env.step(action)
    assert info["is_success"] and observations.dtype == seen.dtype


def test_a_demonstration_of_any_level_and_run(examples: mapc.Pack) -> None:
    env: Any = gymnasium.make("mapc/N-v0", levels=examples["Clockwork"], frame_skip=2).unwrapped
    level = examples["Rolling start"]
    machine = level.machine()
    for keys in ["R", "R", "LR", "LR", "LJ", "LJ", "J"]:
        machine.tick(keys)
    assert env.demonstration(level, machine.input)[1].tolist() == [2, 0, 4, 3]
    assert [each.shape for each in env.demonstration(level, "")] == [(0, 62), (0,)]
    with pytest.warns(UserWarning, match="do not replay"):
        env.demonstration(level)
    with pytest.raises(ValueError, match="another game"):
        env.demonstration(examples["First dig"])


@each_game
def test_an_episode_from_a_machine_goes_on_as_the_first_did(name: str, title: str) -> None:
    first: Any = gymnasium.make(name, observation="guided")
    second = gymnasium.make(name, observation="guided")
    first.reset(options={"level": title})
    for action in first.unwrapped.demonstration(title)[1]:
        machine = first.unwrapped.machine
        _, info = second.reset(options={"machine": machine})
        ours, theirs = second.step(action), first.step(action)
        assert (ours[0] == theirs[0]).all() and ours[1:] == theirs[1:]
        assert machine.ticks == info["ticks"] == theirs[4]["ticks"] - 1
    assert second.get_wrapper_attr("machine").input == first.unwrapped.machine.input


def test_each_environment_of_a_vector_has_its_own_start(examples: mapc.Pack) -> None:
    envs: Any = gymnasium.make_vec("mapc/N-v0", 3)
    level, machine = envs.levels.index(examples["Clockwork"]), examples.machine("Clockwork")
    machine.tick("R")

    def started(options: Any) -> list[tuple[int, int]]:
        info = envs.reset(options=options)[1]
        return list(zip(info["level"].tolist(), info["ticks"].tolist(), strict=True))

    assert started({"level": ["Clockwork", 1, envs.levels[2]]}) == [(level, 0), (1, 0), (2, 0)]
    assert started({"level": np.array([2, 1, 0])}) == [(2, 0), (1, 0), (0, 0)]
    assert started({"machine": machine}) == [(level, 1)] * 3
    mixed = [(level, 1), (0, 0), (1, 0)]
    assert started({"machine": [machine, None, None], "level": [None, 0, 1]}) == mixed
    assert started([{"machine": machine}, {"level": 0}, {"level": 1}]) == mixed
    envs.reset(options={"level": [3, 3, 3], "reset_mask": np.array([False, True, False])})
    assert envs.step([0] * 3)[4]["level"].tolist() == [level, 3, 1]


def test_a_bad_start_is_refused_and_the_episode_goes_on(examples: mapc.Pack) -> None:
    won = examples.machine("Clockwork")
    won.play(examples["Clockwork"].demo or "")
    refusals: list[tuple[Any, type[Exception], str]] = [
        ("Clockwork", TypeError, "a dictionary with 'level'"),
        ([won], TypeError, "a dictionary with 'level'"),
        (0, TypeError, "a dictionary with 'level'"),
        ({"levle": 1}, ValueError, "no option 'levle'"),
        ({"level": "No such"}, KeyError, "No such"),
        ({"level": -1}, IndexError, "no level -1"),
        ({"level": 0.5}, TypeError, "an index, a name"),
        ({"level": examples["First dig"]}, ValueError, "none of the environment's"),
        ({"level": 0, "machine": won}, ValueError, "not both"),
        ({"machine": 0}, TypeError, "is a Machine"),
        ({"machine": won}, ValueError, "has ended"),
        ({"machine": examples.machine("First dig")}, ValueError, "none of the environment's"),
    ]
    env: Any
    for env, action in [(gymnasium.make("mapc/N-v0"), 0), (gymnasium.make_vec("mapc/N-v0"), [0])]:
        env.reset(seed=0)
        for tick, (options, error, words) in enumerate(refusals, 1):
            with pytest.raises(error, match=words):
                env.reset(options=options)
            assert env.step(action)[4]["ticks"] == tick
    with pytest.raises(ValueError, match="each of 2 environments, not 3"):
        gymnasium.make_vec("mapc/N-v0", 2).reset(options={"level": [0, 1, 2]})
