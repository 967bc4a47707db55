"""The plain values that the package gives back."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal


def _restore(record: Any, state: list[object]) -> None:
    """Unpickles a record. The fields that an older pickle lacks get their defaults."""
    for index, part in enumerate(fields(record)):
        object.__setattr__(record, part.name, state[index] if index < len(state) else part.default)


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened in a tick.

    Attributes:
        kind: What happened, such as "jumped", "collected" or "won".
        x: Where: N's pixels, a cave's column, or a room's x.
        y: Likewise.
        entity: In N, the index of the object concerned in Machine.objects().
        tile: In a cave, the name of the thing concerned.
    """

    kind: str
    x: float
    y: float
    entity: int | None
    tile: str | None


@dataclass(frozen=True, slots=True)
class Object:
    """An object of an N level at one moment.

    Attributes:
        kind: What it is, such as "gold" or "zap-drone".
        phase: What it is doing, such as "idle", "chasing", "firing", "open" or "gone".
        position: Its centre, in pixels.
        velocity: Pixels a tick.
        target: An exit's switch, a door's barrier, a crosshair, a rocket, or the end of a beam.
    """

    kind: str
    phase: str
    position: tuple[float, float]
    velocity: tuple[float, float]
    target: tuple[float, float] | None


@dataclass(frozen=True, slots=True)
class Item:
    """Something that a goal can point at.

    Attributes:
        kind: "gold", "exit-switch", "door-switch" or "trap-switch" in N; "gem" or "key" in a cave.
        at: Where it starts: (x, y) in N's pixels, or (row, column) in a cave.
    """

    kind: str
    at: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Solution:
    """What Level.solve() found.

    Attributes:
        verdict: "solved", "impossible" or "unknown".
        input: The text of an input file that meets the goal, if it is solved.
        ticks: That win's ticks.
        score: That win's score.
        reason: Why it is impossible, or how far the search got.
        searched: The ticks that were tried.
        gold: The gold that it takes, or the gems that a cave starts with.
        gold_total: How much of that the level has.
        splits: The tick of each switch or key that it touches.
    """

    verdict: Literal["solved", "impossible", "unknown"]
    input: str | None = field(repr=False)
    ticks: int | None
    score: int | None
    reason: str | None
    searched: int
    gold: int | None = None
    gold_total: int | None = None
    splits: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Improvement:
    """What Level.improve() found. It is never worse than a given run that meets the goal.

    Attributes:
        input: The text of an input file that wins.
        ticks: Its ticks.
        score: Its score.
        was_ticks: The ticks of the run that it started from.
        was_score: That run's score.
        searched: The ticks that were tried.
        gold: The gold that it takes, or the gems that a cave starts with.
        gold_total: How much of that the level has.
        splits: The tick of each switch or key that it touches.
    """

    input: str = field(repr=False)
    ticks: int
    score: int
    was_ticks: int
    was_score: int
    searched: int
    gold: int | None = None
    gold_total: int | None = None
    splits: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Review:
    """What Level.review() found. Each attribute is that field of `maprun review --json`.

    Attributes:
        title: The level's name.
        verdict: "solved", "impossible" or "unknown".
        reason: Why it is impossible, or how far the search got.
        input: The text of the fastest win that was found.
        ticks: That win's ticks.
        difficulty: From 1 to 10.
        gold_total: How much gold there is, or how many gems a cave starts with.
        gold_unreached: The [x, y] of each piece that no search has touched.
        gold_walled_off: Those of them that no run can touch.
        all_gold: The text of a win with all of it.
        skippable: The "x" and "y" of each door's switch or key that a win leaves, and that "input".
        needed: Those of the others, and whether it is "proved" that no win leaves them.
        dangers: The "x", "y", "cause", "share" and "input" of the deadliest places.
        searched: The ticks that were tried.
    """

    title: str
    verdict: Literal["solved", "impossible", "unknown"]
    reason: str | None
    input: str | None = field(repr=False)
    ticks: int | None
    difficulty: float
    gold_total: int
    gold_unreached: list[list[float]]
    gold_walled_off: list[list[float]]
    all_gold: str | None = field(repr=False)
    skippable: list[dict[str, Any]] = field(repr=False)
    needed: list[dict[str, Any]]
    dangers: list[dict[str, Any]] = field(repr=False)
    searched: int


# Not in the classes, where the dataclass of an older Python would replace it.
for _record in (Solution, Improvement):
    _record.__setstate__ = _restore  # type: ignore[union-attr]
