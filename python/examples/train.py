"""Trains PPO on generated N levels, and tests it on levels that it has never seen.

    pip install stable-baselines3
    python train.py --minutes 30 REAL_LEVELS.txt

The split is fixed by two seeds. To generate the levels only once, make them with `maprun generate`
and those seeds, and give the files as --train and --test.
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

import mapc

DIFFICULTY = 2
TRAIN_SEED, TRAIN_COUNT = 1, 500
TEST_SEED, TEST_COUNT = 2, 100

OPTIONS: dict[str, Any] = {"observation": "guided", "frame_skip": 4}
ENVS, MOST_STEPS, PROGRESS_REWARD = 256, 400, 0.002
TRIES = 10

# The agent is not shown its place in the level, the clock or the straight line to its goal. By
# those it would tell the training levels apart, and learn them by heart.
SHOWN = np.delete(np.arange(72), [0, 1, 12, 14, 15])

Array = NDArray[Any]


class Adapter(VecEnv):
    """The native vector environment, in the form that Stable-Baselines3 takes."""

    def __init__(self, levels: mapc.Pack) -> None:
        self.envs = gymnasium.make_vec(
            "mapc/N-v0",
            ENVS,
            levels=levels,
            max_episode_steps=MOST_STEPS,
            progress_reward=PROGRESS_REWARD,
            autoreset_mode="SameStep",
            **OPTIONS,
        )
        self.wins = self.episodes = 0
        space = gymnasium.spaces.Box(-1, 1, SHOWN.shape)
        super().__init__(ENVS, space, self.envs.single_action_space)

    def reset(self) -> Any:
        return self.envs.reset(seed=0)[0][:, SHOWN]

    def step_async(self, actions: Array) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, rewards, terminated, truncated, info = self.envs.step(self.actions)
        infos: list[dict[str, Any]] = [{}] * ENVS
        for index in np.flatnonzero(ended := terminated | truncated):
            self.wins += info["final_info"]["is_success"][index]
            self.episodes += 1
            last, is_cut = info["final_obs"][index][SHOWN], not terminated[index]
            infos[index] = {"terminal_observation": last, "TimeLimit.truncated": is_cut}
        return observations[:, SHOWN], rewards, ended, infos

    def get_attr(self, *_: Any) -> list[None]:
        """There are no single environments to ask, to change or to close."""
        return [None] * ENVS

    set_attr = env_method = env_is_wrapped = close = get_attr


def train(levels: mapc.Pack, minutes: float) -> PPO:
    envs, start = Adapter(levels), time.process_time()

    def share_left() -> float:
        return max(0.0, 1 - (time.process_time() - start) / (60 * minutes))

    def go_on(*_: object) -> bool:
        if envs.episodes >= 10_000:
            seconds, steps = time.process_time() - start, agent.num_timesteps
            print(
                f"{seconds:5.0f} s {steps:>11,} steps, won {envs.wins / envs.episodes:.0%}",
                flush=True,
            )
            envs.wins = envs.episodes = 0
        return share_left() > 0

    # A step costs far less than learning from it, so each is learnt from only once.
    agent = PPO(
        "MlpPolicy",
        envs,
        learning_rate=lambda _: 1e-3 * share_left(),
        n_steps=32,
        batch_size=1024,
        n_epochs=1,
        gae_lambda=0.9,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=0,
        device="cpu",
    )
    agent.learn(10**12, go_on, log_interval=None)
    return agent


def share_won(levels: mapc.Pack, policy: Callable[[Array], Array]) -> float:
    """Plays each level several times, each until a win, a death or the end of the game's clock."""
    envs: Any = gymnasium.make_vec("mapc/N-v0", len(list(levels)), levels=levels, **OPTIONS)
    wins = 0
    for _ in range(TRIES):
        observations, _ = envs.reset(options={"level": range(envs.num_envs)})
        is_playing = np.ones(envs.num_envs, np.bool_)
        actions = np.zeros(envs.num_envs, np.int64)
        while is_playing.any():
            actions[is_playing] = policy(observations[is_playing][:, SHOWN])
            observations, _, terminated, _, info = envs.step(actions)
            wins += info["is_success"][is_playing].sum()
            is_playing &= ~terminated
    return float(wins / (TRIES * envs.num_envs))


def generated(file: str | None, count: int, seed: int) -> mapc.Pack:
    if file:
        return mapc.load(file)
    return mapc.generate("n", count=count, difficulty=DIFFICULTY, seed=seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("real", nargs="*", help="files or folders of real levels to test on")
    parser.add_argument("--minutes", type=float, default=30, help="CPU minutes of training")
    parser.add_argument("--train", help="a file of levels to train on")
    parser.add_argument("--test", help="a file of generated levels to test on")
    given = parser.parse_args()
    if not given.minutes > 0:
        parser.error("--minutes must be more than 0")

    torch.set_num_threads(1)
    real = {file: mapc.load(file) for file in given.real}
    tests = {"unseen generated": generated(given.test, TEST_COUNT, TEST_SEED), **real}
    training = generated(given.train, TRAIN_COUNT, TRAIN_SEED)
    agent, random = train(training, given.minutes), np.random.default_rng(0)
    print("agent  random  levels")
    for name, levels in {"training": training, **tests}.items():
        # By default `predict` samples its actions from the policy, so a level's tries differ.
        learnt = share_won(levels, lambda seen: agent.predict(seen)[0])
        by_chance = share_won(levels, lambda seen: random.integers(6, size=len(seen)))
        print(f"{learnt:5.1%}  {by_chance:6.1%}  {len(levels)} {name}", flush=True)


if __name__ == "__main__":
    main()
