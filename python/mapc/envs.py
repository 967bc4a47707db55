"""Gymnasium environments for caves and N levels, single and vectorised.

Both forms drive the same native batch of episodes, which is why they agree step for step.
"""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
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

Levels: TypeAlias = "str | PathLike[str] | Pack | Level | Iterable[Levels]"
Observation: TypeAlias = Literal["compact", "guided", "view", "pixels"]
Run: TypeAlias = str | bytes | PathLike[str]
Start: TypeAlias = int | Machine | None
Array: TypeAlias = NDArray[Any]
Info: TypeAlias = dict[str, Any]

_TICKS_A_SECOND = {"cave": 1000 / 136, "n": 40}


def _each_level(levels: Levels) -> Iterator[Level]:
    if isinstance(levels, Level):
        yield levels
    elif isinstance(levels, str | PathLike):
        yield from _native.load(levels)
    elif isinstance(levels, Iterable):
        for some in levels:
            yield from _each_level(some)
    else:
        raise TypeError("levels must be a path, a Pack, a Level or several of those")


def _levels_of(game: str, levels: "Levels | None") -> list[Level]:
    given = list(_each_level(_native.examples() if levels is None else levels))
    found = [level for level in given if level.game == game]
    if not found:
        raise ValueError(f"none of the levels is of the game {game!r}")
    if levels is not None and len(found) < len(given):
        first = next(level for level in given if level.game != game)
        warnings.warn(
            f"left out {len(given) - len(found)} of {len(given)} levels, for not being of the game "
            f"{game!r}; the first is {first!r}",
            stacklevel=2,
        )
    return found


class _Episodes:
    """A native batch, with the spaces and the arrays that go with it."""

    def __init__(
        self,
        game: str,
        count: int,
        *,
        levels: "Levels | None" = None,
        observation: Observation = "compact",
        size: tuple[int, int] = (160, 120),
        frame_skip: int = 1,
        progress_reward: float = 0.0,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        threads: int = 1,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode is None or 'rgb_array', not {render_mode!r}")
        # This is how `gymnasium.make` is told to set no limit.
        if max_episode_steps == -1:
            max_episode_steps = None
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError(f"max_episode_steps must be at least 1, not {max_episode_steps}")
        self.levels = _levels_of(game, levels)
        self.batch = _native.Batch(
            self.levels,
            count,
            frame_skip,
            max_episode_steps,
            observation,
            size,
            progress_reward,
            threads,
        )
        self.count, self.render_mode = count, render_mode
        self.render_fps = _TICKS_A_SECOND[game] / frame_skip
        self.is_seeded, self.is_stale = np.zeros(count, np.bool_), np.ones(count, np.bool_)
        self.is_ready = False
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(self.batch.actions)
        self.space: spaces.Box[Any]
        if self.batch.has_floats:
            self.space = spaces.Box(-1, 1, self.batch.shape, np.float32)
        else:
            self.space = spaces.Box(0, 255, self.batch.shape, np.uint8)

    def seed(self, index: int, generator: np.random.Generator) -> None:
        """Levels are drawn natively, from a stream that the environment's generator starts."""
        self.batch.seed(index, int(generator.integers(2**63)))
        self.is_seeded[index] = True

    def index(self, level: int | str | Level) -> int:
        if isinstance(level, str):
            return _native.choose(self.levels, level)
        if isinstance(level, Level):
            if level not in self.levels:
                raise ValueError(f"{level!r} is none of the environment's levels")
            return self.levels.index(level)
        if not isinstance(level, int | np.integer):
            raise TypeError(f"a level is an index, a name or a Level, not {level!r}")
        if not 0 <= level < len(self.levels):
            raise IndexError(f"there is no level {level} among {len(self.levels)}")
        return level

    def start(self, options: Info | None) -> Start:
        """Where the options of a reset start one episode. None draws a level."""
        if options is None:
            return None
        if not isinstance(options, Mapping):
            raise TypeError(
                f"options are a dictionary with 'level' or 'machine' in it, not {options!r}"
            )
        for name in options:
            if name not in ("level", "machine"):
                raise ValueError(f"reset has no option {name!r}; give 'level' or 'machine'")
        level, machine = options.get("level"), options.get("machine")
        if machine is None:
            return None if level is None else self.index(level)
        if level is not None:
            raise ValueError("give 'level' or 'machine', not both: a machine has its level")
        if not isinstance(machine, Machine):
            raise TypeError(f"'machine' is a Machine, not {machine!r}")
        return machine

    def starts(self, options: Info | Sequence[Info] | None) -> list[Start]:
        """The same for each episode. The options, or any value in them, may be a list."""

        def is_list(given: object) -> bool:
            return isinstance(given, list | tuple | range | np.ndarray | Pack)

        def for_each(given: Any) -> list[Any]:
            each = list(given) if is_list(given) else [given] * self.count
            if len(each) != self.count:
                raise ValueError(
                    f"a list needs one for each of {self.count} environments, not {len(each)}"
                )
            return each

        if not isinstance(options, Mapping):
            return [self.start(each) for each in for_each(options)]
        if not any(map(is_list, options.values())):
            return [self.start(options)] * self.count
        rows = zip(*map(for_each, options.values()), strict=True)
        return [self.start(dict(zip(options, row, strict=True))) for row in rows]

    def demonstration(self, level: int | str | Level, run: Run | None) -> tuple[Array, Array]:
        level = level if isinstance(level, Level) else self.levels[self.index(level)]
        run = level.demo if run is None else run
        if run is None:
            raise _native.InputError("this level has no demo, so give a run")
        rows, actions = self.batch.demonstration(level, run)
        observations = np.array(rows, self.space.dtype).reshape(-1, *self.space.shape)
        return observations, np.array(actions, np.int64)

    def reset(self, mask: NDArray[np.bool_], starts: Sequence[Start] = ()) -> Array:
        """Gives observations, which are zeros for the episodes outside the mask."""
        observations = self.batch.reset(mask.astype(np.uint8), starts)
        self.is_stale &= ~mask
        self.is_ready = not self.is_stale.any()
        return observations

    def step(self, actions: ArrayLike, autoreset: bool) -> tuple[Array, Array, Array, Array, Info]:
        if not self.is_ready:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu" or numbers.shape != (self.count,):
            raise ValueError("each environment takes one action, which is an integer")
        try:
            return self.batch.step(np.ascontiguousarray(numbers, np.int64), autoreset)
        except KeyboardInterrupt:
            # Some have stepped and some have not, and nobody has seen their rewards.
            self.is_stale[:], self.is_ready = True, False
            raise


def _single(info: Info) -> Info:
    return {key: values.item() for key, values in info.items() if not key.startswith("_")}


def _masked(info: Info, mask: NDArray[np.bool_]) -> Info:
    """Info as a vector environment gives it, for the episodes in the mask."""
    return {key: values * mask for key, values in info.items()}


class _Copyable(EzPickle):
    def __deepcopy__(self, memo: dict[int, Any]) -> "_Copyable":
        """A fork, which goes on with the episodes. A pickle holds only the arguments."""
        fork = object.__new__(type(self))
        vars(fork).update(deepcopy(vars(self), memo))
        return fork


class _Env(gymnasium.Env[Array, Any], _Copyable):
    _game: ClassVar[str]
    metadata: dict[str, Any] = {"render_modes": ["rgb_array"]}  # noqa: RUF012 (as in Gymnasium)

    def __init__(
        self,
        levels: "Levels | None" = None,
        *,
        observation: Observation = "compact",
        size: tuple[int, int] = (160, 120),
        frame_skip: int = 1,
        progress_reward: float = 0.0,
        render_mode: str | None = None,
    ) -> None:
        """
        Args:
            levels: A path, a Pack, a Level or several of those. By default, the examples.
            observation: "compact" for a short row of numbers, "guided" for that and the way on,
                "view" for 64 x 64 pixels around the player, or "pixels" for the whole screen.
            size: The width and the height of that screen.
            frame_skip: For how many ticks a step holds its action.
            progress_reward: In N, the reward for each pixel gained along the route.
            render_mode: None or "rgb_array".
        """
        options: Info = {
            "observation": observation,
            "size": size,
            "frame_skip": frame_skip,
            "progress_reward": progress_reward,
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

    def demonstration(
        self, level: int | str | Level, run: Run | None = None
    ) -> tuple[Array, Array]:
        """For each step of a run, the observation before it and its action. The episode goes on.

        `run` is as for Machine.play(), and by default the level's demo. A warning tells if the
        actions would not replay it, as when it changes keys within a step.
        """
        return self._episodes.demonstration(level, run)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Starts a level drawn by the seed, or where one of the options says.

        `options["level"]` is an index, a name or a Level. `options["machine"]` is a state of one
        of the levels, which is copied.
        """
        episodes = self._episodes
        start = episodes.start(options)
        super().reset(seed=seed)
        if seed is not None or not episodes.is_seeded[0]:
            episodes.seed(0, self.np_random)
        observations = episodes.reset(np.ones(1, np.bool_), [start])
        return observations[0], _single(episodes.batch.info())

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        observations, rewards, terminations, _, info = self._episodes.step([action], False)
        return observations[0], rewards.item(), terminations.item(), False, _single(info)

    def render(self) -> Any:
        return self.machine.frame() if self.render_mode else None


class _VectorEnv(VectorEnv[Array, Any, Array], _Copyable):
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
            max_episode_steps: After how many steps an episode is truncated. None or -1 is never.
            threads: How many threads share a step. The results do not depend on it.
            options: Those of the single environment.
        """
        self._mode = AutoresetMode(autoreset_mode)
        options |= {"max_episode_steps": max_episode_steps, "threads": threads}
        self._episodes = episodes = _Episodes(self._game, num_envs, **options)
        options["levels"] = episodes.levels
        EzPickle.__init__(self, num_envs, autoreset_mode=self._mode, **options)
        episodes.batch.plan_routes()
        self._has_ended = np.zeros(num_envs, np.bool_)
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

    def demonstration(
        self, level: int | str | Level, run: Run | None = None
    ) -> tuple[Array, Array]:
        """As in the single environment."""
        return self._episodes.demonstration(level, run)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: Info | Sequence[Info] | None = None,
    ) -> tuple[Array, Info]:
        """Starts all episodes, or those of `options["reset_mask"]`.

        The other options are those of the single environment. They, or their values, may be a list
        with one for each environment.
        """
        episodes, mask = self._episodes, np.ones(self.num_envs, np.bool_)
        if isinstance(options, Mapping):
            options = dict(options)
            mask = np.asarray(options.pop("reset_mask", mask))
        starts = episodes.starts(options)
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans")
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(int(seed), int(seed) + self.num_envs)
        else:
            seeds = [None if each is None else int(each) for each in seed]
        if len(seeds) != self.num_envs:
            raise ValueError(f"{self.num_envs} seeds are needed, not {len(seeds)}")
        for index in np.flatnonzero(mask).tolist():
            if seeds[index] is not None or not episodes.is_seeded[index]:
                episodes.seed(index, seeding.np_random(seeds[index])[0])

        observations = episodes.reset(mask, starts)
        if not mask.all():
            observations = episodes.batch.observe()
        self._has_ended &= ~mask
        return observations, _masked(episodes.batch.info(), mask)

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, Info]:
        episodes, mode = self._episodes, self._mode
        if mode is AutoresetMode.NEXT_STEP:
            return episodes.step(actions, autoreset=True)
        if mode == AutoresetMode.DISABLED and self._has_ended.any():
            raise gymnasium.error.ResetNeeded("reset the episodes that have ended, by reset_mask")
        observations, rewards, terminations, truncations, info = episodes.step(actions, False)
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
            observations[ended] = episodes.reset(ended)[ended]
            info = episodes.batch.info() | final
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
