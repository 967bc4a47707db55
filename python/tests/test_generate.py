"""New levels. What they are like is tested in the generator."""

import pickle
import signal
import threading
import time
from typing import Any

import pytest

import mapc


@pytest.mark.parametrize("game", ["n", "cave", "dungeon"])
def test_each_demo_wins_and_a_level_depends_on_neither_count_nor_threads(game: Any) -> None:
    pack = mapc.generate(game, count=3, difficulty=1, seed=5, threads=2)
    assert len(pack) == 3 and not pack.diagnostics
    for level in pickle.loads(pickle.dumps(pack)):
        machine = level.machine()
        machine.play(level.demo)
        assert (level.game, machine.outcome) == (game, "won")

    (first,) = mapc.generate(game, count=1, difficulty=1, seed=5, threads=1)
    (other,) = mapc.generate(game, count=1, difficulty=1, seed=6)
    assert (first.decompile(), first.demo) == (pack[0].decompile(), pack[0].demo)
    assert other.decompile() != first.decompile()


def test_by_default_ten_levels_rise_in_difficulty() -> None:
    found = [level.review(budget=10_000).difficulty for level in mapc.generate("dungeon")]
    assert found == pytest.approx(list(range(1, 11)), abs=1)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"game": "chess"}, 'the game is "n", "cave" or "dungeon", not "chess"'),
        ({"count": 0}, "count must be from 1 to 10000, not 0"),
        ({"count": 10_001}, "count must be from 1 to 10000, not 10001"),
        ({"difficulty": 11}, "difficulty must be from 1 to 10, not 11"),
        ({"difficulty": -1}, "difficulty must be from 1 to 10, not -1"),
        ({"threads": 0}, "threads must be from 1"),
    ],
)
def test_a_slip_is_named(given: dict[str, Any], message: str) -> None:
    arguments: dict[str, Any] = {"game": "cave", **given}
    with pytest.raises(ValueError, match=message):
        mapc.generate(**arguments)


def test_ctrl_c_stops_it() -> None:
    """The signal comes from another Python thread, which could not run if the lock were held."""

    def press_ctrl_c() -> None:
        time.sleep(0.3)
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press_ctrl_c).start()
    with pytest.raises(KeyboardInterrupt):
        mapc.generate("cave", count=10_000, threads=2)
    signal.signal(signal.SIGINT, before)
