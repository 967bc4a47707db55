"""Learns an example N level with two tables, and prints the demo of its win.

Optimistic Q-learning explores, and the agent learns to imitate the quickest of its wins. It sees
only what the environment gives. Give a level's name to try another.
"""

import sys
import time

import gymnasium
import numpy as np
from numpy.typing import NDArray

import mapc

ENVS, SKIP, MOST_STEPS, MOST_ROUNDS = 512, 4, 400, 200
STATES, DISCOUNT, RATE = 1 << 20, 0.99, 0.5

# The observations that make a state, and into how many steps each is cut from 0 to 1:
# position, velocity, on the floor, at a wall, jump held, and whether the exit is open.
COLUMNS, STEPS = [0, 1, 2, 3, 6, 8, 11, 13], np.array([33, 25, 6, 4, 1, 1, 1, 1])
HASH = np.random.default_rng(0).integers(1 << 40, size=len(COLUMNS))


def states_of(observations: NDArray[np.float32]) -> NDArray[np.int64]:
    cells = np.rint(observations[..., COLUMNS] * STEPS).astype(np.int64)
    return np.asarray(cells @ HASH % STATES)


def train(level: mapc.Level) -> mapc.Machine | None:
    """Trains until the greedy policy wins, and gives the machine of that win."""
    options = {"levels": level, "frame_skip": SKIP, "max_episode_steps": MOST_STEPS}
    envs = gymnasium.make_vec("mapc/N-v0", ENVS, **options)  # type: ignore[arg-type]
    judge = gymnasium.make("mapc/N-v0", **options)  # type: ignore[arg-type]
    random = np.random.default_rng(0)
    # Untried actions look better than they can be, which draws Q-learning to what is new.
    hopes = np.full((STATES, 6), 1.5, np.float32)
    # The agent itself: the best discounted win that has followed each action, or 0.
    proven = np.zeros((STATES, 6), np.float32)
    history = np.zeros((ENVS, MOST_STEPS + 1, 2), np.int64)
    episodes = np.arange(ENVS)
    observations, info = envs.reset(seed=0)
    states, is_live = states_of(observations), np.ones(ENVS, np.bool_)
    for round_number in range(1, MOST_ROUNDS + 1):
        wins = 0
        for _ in range(500):
            # Half of the episodes do what has won before, where they know of anything.
            known = proven[states]
            exploits = (episodes % 2 == 0) & known.any(axis=1)
            greedy = np.where(exploits[:, None], known, hopes[states]).argmax(axis=1)
            actions = np.where(random.random(ENVS) < 0.03, random.integers(6, size=ENVS), greedy)
            steps = info["ticks"] // SKIP
            history[episodes, steps] = np.stack([states, actions], axis=1)
            observations, rewards, terminated, truncated, info = envs.step(actions)
            following = states_of(observations)
            targets = rewards + DISCOUNT * hopes[following].max(axis=1) * ~terminated
            # The step after an episode's last only resets it, and teaches nothing.
            taken = states[is_live], actions[is_live]
            hopes[taken] += RATE * (targets[is_live] - hopes[taken])
            for winner in np.flatnonzero(info["is_success"]):
                path = tuple(history[winner, steps[winner] :: -1].T)
                np.maximum.at(proven, path, DISCOUNT ** np.arange(steps[winner] + 1))
                wins += 1
            states, is_live = following, ~(terminated | truncated)

        observation, _ = judge.reset(seed=0)
        has_ended = False
        while not has_ended:
            action = proven[states_of(observation)].argmax()
            observation, _, is_decided, is_cut, _ = judge.step(action)
            has_ended = is_decided or is_cut
        machine: mapc.Machine = judge.get_wrapper_attr("machine")
        played, seconds = round_number * 500 * ENVS, time.process_time()
        print(f"{played:>10,} steps {seconds:4.0f} s {wins:5} wins  {machine}", file=sys.stderr)
        if machine.outcome == "won":
            return machine
    return None


if __name__ == "__main__":
    win = train(mapc.examples()[sys.argv[1] if len(sys.argv) > 1 else "Rolling start"])
    if win is None:
        sys.exit("the agent did not learn to win")
    print(win.input)
