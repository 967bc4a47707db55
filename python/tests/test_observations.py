"""What the observations and the rewards of the environments hold."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest

import mapc

WAIT, LEFT, RIGHT = 0, 1, 2
DOOR, TILES, DISTANCE, DIRECTION, SWITCHES = slice(28, 31), slice(37, 62), 62, slice(63, 65), 71

# Column 10 is a wall, but for its lowest cell. The locked door is in that gap, at x = 264.
WALL = "0" * 23 * 9 + "1" * 22 + "0" + "0" * 23 * 21


def locked_door(switch_x: int) -> str:
    return f"9^{switch_x},564,0,0,10,23,1,0,0"


def n_env(objects: str, tiles: str = "0" * 713, **options: Any) -> Any:
    return gymnasium.make("mapc/N-v0", levels=mapc.compile(f"{tiles}|{objects}"), **options)


def hold(env: Any, action: int, until: str) -> Any:
    """Holds an action until an event, and gives the observation."""
    for _ in range(500):
        observation = env.step(action)[0]
        if until in [event.kind for event in env.unwrapped.machine.events]:
            return observation
    raise AssertionError(f"no {until}")


def test_a_closed_door_is_observed_until_it_opens() -> None:
    env = n_env(f"5^228,564!{locked_door(132)}")
    observation, _ = env.reset()
    assert observation[DOOR] == pytest.approx([1, 0.5, 0])
    assert observation[TILES].reshape(5, 5)[2].tolist() == [0, 0, 0, 0, 1]
    hold(env, LEFT, "door_opened")
    for _ in range(100):
        assert not env.step(RIGHT)[0][TILES].reshape(5, 5)[2].any()
    assert env.unwrapped.machine.state["x"] > 264

    from_the_right, _ = n_env(f"5^276,564!{locked_door(132)}").reset()
    assert from_the_right[TILES].reshape(5, 5)[2].tolist() == [0, 1, 0, 0, 0]


def test_a_trap_door_is_observed_once_it_shuts() -> None:
    env = n_env("5^228,564!9^252,564,0,1,8,23,0,0,0")
    assert env.reset()[0][TILES].reshape(5, 5)[2].tolist() == [0] * 5
    assert hold(env, RIGHT, "door_closed")[TILES].reshape(5, 5)[2].tolist() == [0, 1, 0, 0, 0]


def test_exits_and_shooters_are_observed_however_many_there_are() -> None:
    exits = n_env("5^60,564" + "!11^700,60,700,100" * 40 + "!11^456,564,258,564")
    assert exits.reset()[0][13:16] == pytest.approx([-1, 0.25, 0])
    # The first forty are walled in.
    turrets = n_env("5^60,564" + "!3^700,60" * 40 + "!3^200,500", WALL)
    turrets.reset()
    assert hold(turrets, WAIT, "alerted")[16] == 0.25


def test_all_that_happens_in_a_crowded_tick_is_rewarded() -> None:
    env = n_env("5^60,564!0^60,564" + "!11^700,60,60,564" * 200)
    env.reset()
    assert sum(env.step(WAIT)[1] for _ in range(5)) == pytest.approx(0.01 + 200 * 0.5)
    assert env.step(WAIT)[1] == 0


def test_guided_is_compact_and_then_the_route_by_way_of_the_locked_doors_switch() -> None:
    objects = f"5^180,564!{locked_door(60)}!11^600,564,420,564"
    env = n_env(objects, WALL, observation="guided")
    observation, _ = env.reset()
    assert (observation[:62] == n_env(objects, WALL).reset()[0]).all()
    assert observation[14] > 0, "the straight line leads to the right"
    ahead = [-1, 0, -1, 0, -1, 0, -120 / 192, 0]
    assert observation[62:] == pytest.approx([120 / (120 + 792), *ahead, 2 / 8])

    observation = hold(env, LEFT, "door_opened")
    assert (observation[DIRECTION][0], observation[SWITCHES]) == (pytest.approx(1, abs=0.02), 1 / 8)
    observation = hold(env, RIGHT, "exit_opened")
    assert (observation[DIRECTION][0], observation[SWITCHES]) == (pytest.approx(1, abs=0.02), 0)
    assert hold(env, RIGHT, "won")[DISTANCE] < 0.04


def test_the_route_goes_round_a_wall_or_is_absent() -> None:
    observation, _ = n_env("5^180,60!11^600,564,324,60", WALL, observation="guided").reset()
    assert observation[DIRECTION][1] > 0.7 and observation[DISTANCE] > 0.5
    shut = WALL.replace("10", "11")
    observation, _ = n_env("5^180,60!11^600,564,324,60", shut, observation="guided").reset()
    assert observation[62:].tolist() == [1] + [0] * 9


def test_progress_is_rewarded_by_the_pixel_and_taken_back() -> None:
    env = n_env("5^396,564!11^60,564,696,564", progress_reward=0.01)
    env.reset()
    for _ in range(20):
        env.step(WAIT)
    total = 0.0
    for action in (RIGHT, LEFT, LEFT):
        total += sum(env.step(action)[1] for _ in range(40))
        assert total == pytest.approx(0.01 * (env.unwrapped.machine.state["x"] - 396), abs=0.03)
    assert total < -0.5


def test_a_caves_guide_leads_to_a_key_a_gem_and_the_exit() -> None:
    cave = "rect steel (2,1)(2,9); put steel (1,9); set minscore 1; put red_key (1,1);"
    cave += (
        "put player (1,3); put red_door (1,4); put empty (1,5); put emerald (1,6); put exit (1,8);"
    )
    env = gymnasium.make("mapc/Cave-v0", levels=mapc.compile(cave), observation="guided")
    observation, info = env.reset()
    walks: list[list[int]] = []
    while not info["is_success"] and len(walks) < 20:
        walks.append(observation[89:].tolist())
        observation, *_, info = env.step(observation[90])
    assert walks[:3] == [[2, 3], [1, 3], [4, 4]]
    assert (walks[-2:], info["is_success"]) == ([[2, 4], [1, 4]], True)

    # Grass behind a door blocks it.
    blocked = mapc.compile(cave.replace("put empty (1,5);", ""))
    env = gymnasium.make("mapc/Cave-v0", levels=blocked, observation="guided", frame_skip=2)
    env.reset()
    assert env.step(3)[0][89:].tolist() == [0, 0]


def plain_walk(machine: mapc.Machine, observation: Any) -> list[int]:
    """A cave's guide as the manual tells it, from the distance of every cell to the ends."""
    names = np.array(mapc.CAVE_TILES)[machine.grid()]
    colours = ["red", "blue", "green", "yellow"]
    held = [colour for bit, colour in enumerate(colours) if observation[6] >> bit & 1]
    gems, doors = ["emerald", "sapphire"], [f"{colour}_door" for colour in held]
    is_open = np.isin(names, ["empty", "grass", *gems, *(f"{each}_key" for each in colours)])
    # By action, clockwise from up.
    steps = {1: (1, 0), 4: (0, -1), 2: (-1, 0), 3: (0, 1)}

    def before(cells: Any, step: tuple[int, int]) -> Any:
        passed = np.roll(cells & (names == "empty"), step, (0, 1)) & np.isin(names, doors)
        return np.roll(cells | passed, step, (0, 1))

    new_keys = [f"{colour}_key" for colour in colours if colour not in held]
    for ends in (gems if observation[4] else ["exit"], new_keys):
        ring = reached = np.isin(names, ends)
        moves = 1
        while ring.any():
            starts = {action: before(ring, step) for action, step in steps.items()}
            for action, cells in starts.items():
                if cells[observation[0], observation[1]]:
                    return [min(moves, 255), action]
            ring = np.any(list(starts.values()), axis=0) & is_open & ~reached
            reached, moves = reached | ring, moves + 1
    return [0, 0]


def test_a_caves_guide_is_a_shortest_walk_in_real_caves(corpus: Path) -> None:
    env: Any = gymnasium.make("mapc/Cave-v0", levels=corpus / "cave/maps", observation="guided")
    random, has_held_a_key = np.random.default_rng(0), False
    for level in range(len(env.unwrapped.levels)):
        observation, _ = env.reset(options={"level": level})
        for tick in range(400):
            if tick % 8 == 0:
                assert observation[89:].tolist() == plain_walk(env.unwrapped.machine, observation)
                has_held_a_key |= observation[6] > 0
            observation, _, has_ended, *_ = env.step(observation[90] or random.integers(9))
            if has_ended:
                break
    assert has_held_a_key


def test_the_view_has_the_ninja_in_its_middle_and_four_pixels_in_one() -> None:
    view, _ = n_env("5^120,552!0^160,512!12^80,552", observation="view").reset()
    empty, _ = n_env("5^120,552", observation="view").reset()
    backdrop, tile = [0xD6, 0xDA, 0xE3], [0x61, 0x6C, 0x88]
    assert (view.shape, view[32, 32].tolist()) == ((64, 64, 3), [0x16, 0x1A, 0x26])
    assert [view[37, 50].tolist(), view[38, 50].tolist()] == [backdrop, tile]
    assert [view[5, 7].tolist(), view[5, 8].tolist()] == [tile, backdrop]
    changed = np.argwhere((view != empty).any(axis=2))
    gold, mine = changed[changed[:, 1] > 32], changed[changed[:, 1] < 32]
    assert gold.mean(axis=0) == pytest.approx([21.5, 41.5], abs=0.3)
    assert mine.mean(axis=0) == pytest.approx([31.5, 21.5], abs=0.3)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mapc/N-v0", "$NAME#NAME##" + "0" * 713 + "|5^60,564#"),
        ("mapc/Cave-v0", 'set name "NAME"; put player (1,1); put exit (3,3);'),
    ],
)
def test_the_view_has_no_name_on_it(name: str, text: str) -> None:
    packs = [mapc.compile(text.replace("NAME", each)) for each in ("One", "Another")]
    views = [gymnasium.make(name, levels=each, observation="view").reset()[0] for each in packs]
    assert (views[0] == views[1]).all() and views[0].std() > 10


def test_a_caves_view_moves_with_the_player() -> None:
    cave = mapc.compile("put player (9,9); put exit (7,12); put boulder (6,8);")
    env = gymnasium.make("mapc/Cave-v0", levels=cave, observation="view")
    before, after = env.reset()[0], env.step(4)[0]
    assert (after[:29, :-6] == before[:29, 6:]).all() and (after[:29] != before[:29]).any()
    assert (after[29:35, 29:35] == before[29:35, 29:35]).all()


def test_untidy_levels_have_a_view(corpus: Path) -> None:
    for file in ["nreality/examples.txt", "nreality/found/numa-odd.txt"]:
        levels = list(mapc.load(corpus / file))
        options: dict[str, Any] = {"levels": levels, "observation": "view", "frame_skip": 9}
        envs = gymnasium.make_vec("mapc/N-v0", len(levels), **options)
        envs.reset(options={"level": range(len(levels))})
        envs.action_space.seed(0)
        for _ in range(30):
            assert envs.step(envs.action_space.sample())[0].any(axis=(1, 2, 3)).all()
