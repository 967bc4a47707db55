"""Steps per CPU second of the vector environments, beside Gymnasium's vectorised CartPole.

    python benchmark.py [N_LEVELS [CAVE...]]

Each has 256 environments on one thread, and takes random actions. The default is the examples.
"""

import statistics
import sys
import time
from typing import Any

import gymnasium
import numpy as np

import mapc

ENVS, STEPS, TURNS = 256, 1000, 9


def rate(envs: gymnasium.vector.VectorEnv[Any, Any, Any], random: np.random.Generator) -> float:
    assert isinstance(envs.single_action_space, gymnasium.spaces.Discrete)
    all_actions = random.integers(envs.single_action_space.n, size=(STEPS, ENVS))
    start = time.process_time()
    for actions in all_actions:
        envs.step(actions)
    return STEPS * ENVS / (time.process_time() - start)


def main(n_levels: str | None = None, *cave_files: str) -> None:
    caves = [level for file in cave_files for level in mapc.load(file)] or None
    contenders = {
        "CartPole-v1": gymnasium.make_vec("CartPole-v1", ENVS),
        "mapc/N-v0": gymnasium.make_vec("mapc/N-v0", ENVS, levels=n_levels),
        "mapc/Cave-v0": gymnasium.make_vec("mapc/Cave-v0", ENVS, levels=caves),
    }
    for envs in contenders.values():
        envs.reset(seed=0)
    random = np.random.default_rng(0)
    # They take turns, so that a busy spell of the computer falls on all alike.
    turns = [[rate(envs, random) for envs in contenders.values()] for _ in range(TURNS)]
    rates = [statistics.median(column) for column in zip(*turns, strict=True)]
    for name, each in zip(contenders, rates, strict=True):
        print(f"{name:<14}{each:>12,.0f} steps a second {each / rates[0]:6.2f} x CartPole")


if __name__ == "__main__":
    main(*sys.argv[1:])
