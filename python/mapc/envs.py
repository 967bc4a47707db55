"""Gymnasium environments for caves and N levels, single and vectorised.

Both forms drive the same native batch of episodes, which is why they agree step for step.
"""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, ClassVar, Literal, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle, seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from mapc import _native
from mapc._native import Level, Machine, Pack

__all__ = ["CaveEnv", "CaveVectorEnv", "NEnv", "NVectorEnv"]

Levels: TypeAlias = str | PathLike[str] | Pack | Level | Iterable[Level] | None
Array: TypeAlias = NDArray[Any]
Info: TypeAlias = dict[str, Any]

_TICKS_A_SECOND = {"cave": 1000 / 136, "n": 40}


def _levels_of(game: str, levels: Levels) -> list[Level]:
    if levels is None:
        levels = _native.examples()
    elif isinstance(levels, str | PathLike):
        levels = _native.load(levels)
    elif isinstance(levels, Level):
        levels = [levels]
    given = list(levels)
    if not all(isinstance(level, Level) for level in given):
        raise TypeError("levels must be a path, a Pack, a Level or several Levels")
    if found := [level for level in given if level.game == game]:
        return found
    raise ValueError(f"none of the levels is of the game {game!r}")


class _Episodes:
    """A native batch, with the spaces and the arrays that go with it."""

    def __init__(
        self,
        game: str,
        count: int,
        *,
        levels: Levels = None,
        observation: Literal["compact", "pixels"] = "compact",
        size: tuple[int, int] = (160, 120),
        frame_skip: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        threads: int = 1,
    ) -> None:
        if observation not in ("compact", "pixels"):
            raise ValueError(f"observation is 'compact' or 'pixels', not {observation!r}")
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode is None or 'rgb_array', not {render_mode!r}")
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError(f"max_episode_steps must be at least 1, not {max_episode_steps}")
        width, height = size
        pixels = (width, height) if observation == "pixels" else None
        self.levels = _levels_of(game, levels)
        self.batch = _native.Batch(
            self.levels, count, frame_skip, max_episode_steps, pixels, threads
        )
        self.count, self.render_mode = count, render_mode
        self.render_fps = _TICKS_A_SECOND[game] / frame_skip
        self.is_seeded, self.is_ready = np.zeros(count, np.bool_), False
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(self.batch.actions)
        length = self.batch.observation_bytes
        self.space: spaces.Box[Any]
        if pixels:
            self.space = spaces.Box(0, 255, (height, width, 3), np.uint8)
        elif game == "cave":
            self.space = spaces.Box(0, 255, (length,), np.uint8)
        else:
            self.space = spaces.Box(-1, 1, (length // 4,), np.float32)

    def new_observations(self) -> Array:
        return np.empty((self.count, *self.space.shape), self.space.dtype)

    def seed(self, index: int, generator: np.random.Generator) -> None:
        """Levels are drawn natively, from a stream that the environment's generator starts."""
        self.batch.seed(index, int(generator.integers(2**63)))
        self.is_seeded[index] = True

    def reset(self, mask: NDArray[np.bool_], level: int | None, observations: Array) -> None:
        self.batch.reset(mask.astype(np.uint8), level, _bytes_of(observations))
        self.is_ready = self.is_ready or bool(self.is_seeded.all())

    def step(self, actions: ArrayLike, autoreset: bool) -> Array:
        if not self.is_ready:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu" or numbers.shape != (self.count,):
            raise ValueError("each environment takes one action, which is an integer")
        observations = self.new_observations()
        numbers = np.ascontiguousarray(numbers, np.int64)
        self.batch.step(numbers, autoreset, _bytes_of(observations))
        return observations

    def report(self) -> tuple[Array, Array, Array, Info]:
        """The rewards, terminations, truncations and info of the last step or reset."""
        rewards, flags, numbers = self.batch.report()
        one, two = self.count, 2 * self.count
        info = {
            "level": numbers[:one],
            "ticks": numbers[one:two],
            "score": numbers[two:],
            "is_success": flags[two:],
        }
        return rewards, flags[:one], flags[one:two], info


def _bytes_of(observations: Array) -> NDArray[np.uint8]:
    return observations.reshape(-1).view(np.uint8)


def _single(info: Info) -> Info:
    return {key: values.item() for key, values in info.items()}


def _masked(info: Info, mask: NDArray[np.bool_]) -> Info:
    """Info as a vector environment gives it, for the episodes in the mask."""
    masks = {"_" + key: mask.copy() for key in info}
    return {key: values * mask for key, values in info.items()} | masks


class _Env(gymnasium.Env[Array, Any], EzPickle):
    _game: ClassVar[str]
    metadata: dict[str, Any] = {"render_modes": ["rgb_array"]}  # noqa: RUF012 (as in Gymnasium)

    def __init__(
        self,
        levels: Levels = None,
        *,
        observation: Literal["compact", "pixels"] = "compact",
        size: tuple[int, int] = (160, 120),
        frame_skip: int = 1,
        render_mode: str | None = None,
    ) -> None:
        """
        Args:
            levels: A path, a Pack, a Level or several. By default, the examples.
            observation: "compact" for a short row of numbers, or "pixels" for a picture.
            size: The width and the height of that picture.
            frame_skip: For how many ticks a step holds its action.
            render_mode: None or "rgb_array".
        """
        options: Info = {
            "observation": observation,
            "size": size,
            "frame_skip": frame_skip,
            "render_mode": render_mode,
        }
        self._episodes = episodes = _Episodes(self._game, 1, levels=levels, **options)
        EzPickle.__init__(self, episodes.levels, **options)
        self.levels, self.render_mode = episodes.levels, render_mode
        self.metadata = {**self.metadata, "render_fps": episodes.render_fps}
        self.observation_space, self.action_space = episodes.space, episodes.action_space

    @property
    def machine(self) -> Machine:
        """A fork of the episode's machine. Its `input` is the episode so far, as an input file."""
        return self._episodes.batch.machine(0)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Starts a level drawn by the seed, or the one whose index is `options["level"]`."""
        super().reset(seed=seed)
        episodes = self._episodes
        if seed is not None or not episodes.is_seeded[0]:
            episodes.seed(0, self.np_random)
        observations = episodes.new_observations()
        episodes.reset(np.ones(1, np.bool_), (options or {}).get("level"), observations)
        return observations[0], _single(episodes.report()[3])

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        observations = self._episodes.step([action], autoreset=False)
        rewards, terminations, _, info = self._episodes.report()
        return observations[0], rewards.item(), terminations.item(), False, _single(info)

    def render(self) -> Any:
        return self.machine.frame() if self.render_mode else None


class _VectorEnv(VectorEnv[Array, Any, Array]):
    _game: ClassVar[str]
    metadata: dict[str, Any] = {  # noqa: RUF012 (as in Gymnasium)
        "render_modes": ["rgb_array"],
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        threads: int = 1,
        **options: Any,
    ) -> None:
        """
        Args:
            num_envs: How many episodes are stepped together.
            autoreset_mode: Any of Gymnasium's three.
            max_episode_steps: After how many steps an episode is truncated.
            threads: How many threads share a step. The results do not depend on it.
            options: Those of the single environment.
        """
        self._episodes = episodes = _Episodes(
            self._game, num_envs, max_episode_steps=max_episode_steps, threads=threads, **options
        )
        self._mode = AutoresetMode(autoreset_mode)
        self._has_ended = np.zeros(num_envs, np.bool_)
        self._everyone = np.ones(num_envs, np.bool_)
        self.num_envs, self.levels = num_envs, episodes.levels
        self.render_mode = episodes.render_mode
        self.metadata = {
            **self.metadata,
            "autoreset_mode": self._mode,
            "render_fps": episodes.render_fps,
        }
        self.single_observation_space = episodes.space
        self.single_action_space = episodes.action_space
        self.observation_space = batch_space(episodes.space, num_envs)
        self.action_space = batch_space(episodes.action_space, num_envs)

    def machine(self, index: int) -> Machine:
        """A fork of one episode's machine."""
        return self._episodes.batch.machine(index)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """Starts all episodes, or those of `options["reset_mask"]`. See also the single form."""
        episodes, options = self._episodes, options or {}
        mask = np.asarray(options.get("reset_mask", self._everyone))
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans")
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(int(seed), int(seed) + self.num_envs)
        else:
            seeds = seed
        if len(seeds) != self.num_envs:
            raise ValueError(f"{self.num_envs} seeds are needed, not {len(seeds)}")
        for index in np.flatnonzero(mask).tolist():
            if seeds[index] is not None or not episodes.is_seeded[index]:
                episodes.seed(index, seeding.np_random(seeds[index])[0])

        observations = episodes.new_observations()
        if not mask.all():
            episodes.batch.observe(_bytes_of(observations))
        episodes.reset(mask, options.get("level"), observations)
        self._has_ended &= ~mask
        return observations, _masked(episodes.report()[3], mask)

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, Info]:
        episodes, mode = self._episodes, self._mode
        if mode == AutoresetMode.DISABLED and self._has_ended.any():
            raise gymnasium.error.ResetNeeded("reset the episodes that have ended, by reset_mask")
        observations = episodes.step(actions, autoreset=mode == AutoresetMode.NEXT_STEP)
        rewards, terminations, truncations, info = episodes.report()
        if mode == AutoresetMode.DISABLED:
            self._has_ended = terminations | truncations
        elif mode == AutoresetMode.SAME_STEP and (ended := terminations | truncations).any():
            final_obs = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(ended):
                final_obs[index] = observations[index].copy()
            final = {
                "final_obs": final_obs,
                "_final_obs": ended,
                "final_info": _masked(info, ended),
                "_final_info": ended.copy(),
            }
            episodes.reset(ended, None, observations)
            info = episodes.report()[3] | final
        for mask_key in ("_level", "_ticks", "_score", "_is_success"):
            info[mask_key] = self._everyone.copy()
        return observations, rewards, terminations, truncations, info

    def render(self) -> Any:
        if not self.render_mode:
            return None
        return tuple(self.machine(index).frame() for index in range(self.num_envs))


class CaveEnv(_Env):
    """``mapc/Cave-v0``. The actions are the characters of ``.UDLRudlr``: wait, move and snap."""

    _game = "cave"


class NEnv(_Env):
    """``mapc/N-v0``. The actions are no key, left and right, then the same with jump held."""

    _game = "n"


class CaveVectorEnv(_VectorEnv):
    """Many episodes of ``mapc/Cave-v0``, stepped in one native call."""

    _game = "cave"


class NVectorEnv(_VectorEnv):
    """Many episodes of ``mapc/N-v0``, stepped in one native call."""

    _game = "n"
