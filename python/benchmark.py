"""Steps per CPU second of the vector environments, beside Gymnasium's vectorised CartPole.

    python -I benchmark.py [N_LEVELS [CAVE...]]

Each has 256 environments on one thread, and takes random actions. The default is the examples.
With -I, Python takes the installed package, and not the source folder beside this file.
"""

import statistics
import sys
import time
from typing import Any

import gymnasium
import numpy as np

import mapc

ENVS, TURNS = 256, 9

# The steps of one turn. A picture takes longer than a row of numbers.
STEPS = {"compact": 1000, "guided": 1000, "view": 100}

Envs = gymnasium.vector.VectorEnv[Any, Any, Any]


def rate(envs: Envs, steps: int, random: np.random.Generator) -> float:
    assert isinstance(envs.single_action_space, gymnasium.spaces.Discrete)
    all_actions = random.integers(envs.single_action_space.n, size=(steps, ENVS))
    start = time.process_time()
    for actions in all_actions:
        envs.step(actions)
    return steps * ENVS / (time.process_time() - start)


def main(n_levels: str | None = None, *cave_files: str) -> None:
    games = {"mapc/N-v0": n_levels and mapc.load(n_levels), "mapc/Cave-v0": cave_files or None}
    contenders = {"CartPole-v1": (gymnasium.make_vec("CartPole-v1", ENVS), STEPS["compact"])}
    for game, levels in games.items():
        for observation, steps in STEPS.items():
            envs = gymnasium.make_vec(game, ENVS, levels=levels, observation=observation)
            contenders[f"{game} {observation}"] = envs, steps
    for envs, _ in contenders.values():
        envs.reset(seed=0)
    random = np.random.default_rng(0)
    # They take turns, so that a busy spell of the computer falls on all alike.
    turns = [[rate(*each, random) for each in contenders.values()] for _ in range(TURNS)]
    rates = [statistics.median(column) for column in zip(*turns, strict=True)]
    for name, each in zip(contenders, rates, strict=True):
        print(f"{name:<21}{each:>12,.0f} steps a second {each / rates[0]:6.2f} x CartPole")


if __name__ == "__main__":
    main(*sys.argv[1:])
