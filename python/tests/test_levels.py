"""Packs, levels and machines, in all three games."""

import copy
import pickle
import re
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import mapc

CAVE = "put player (1,2); put exit (1,4); put emerald (1,1);"
ROOT = Path(__file__).parents[2]


def n_level(objects: str, name: str = "a") -> str:
    return f"${name}#b#c#{'0' * 713}|{objects}#\n"


def test_every_example_is_won_by_its_demo(examples: mapc.Pack) -> None:
    assert {level.game for level in examples} == {"cave", "n", "dungeon"}
    for level in examples:
        machine = level.machine()
        assert level.demo is not None
        machine.play(level.demo)
        assert machine.outcome == "won", level.name


def test_a_level_is_found_by_index_name_or_start(examples: mapc.Pack) -> None:
    index = examples.names.index("The chimney")
    for choice in (index, index - len(examples), "The chimney", "the chim"):
        assert examples[choice].name == "The chimney"
    with pytest.raises(IndexError):
        examples[len(examples)]
    with pytest.raises(KeyError, match="The chimney"):
        examples.machine("The")


def test_errors_are_raised_with_their_diagnostics() -> None:
    with pytest.raises(mapc.CompileError, match="bolder") as raised:
        mapc.compile(CAVE + "\nput bolder (2,2);")
    (error,) = pickle.loads(pickle.dumps(raised.value)).diagnostics
    assert (error.severity, error.line, error.column) == ("error", 2, 5)
    assert "boulder" in error.hint
    assert str(error).startswith(f"2:5: error[{error.code}]: ")


def test_without_strict_the_good_levels_keep_their_places() -> None:
    text = n_level("5^60,60||||8,r,0", "bad") + n_level("5^60,60", "good")
    with pytest.raises(mapc.CompileError):
        mapc.compile(text)
    first = mapc.compile(text, strict=False)
    for pack in (first, pickle.loads(pickle.dumps(first))):
        assert (pack.names, [level.name for level in pack]) == (["bad", "good"], ["good"])
        assert pack.machine(1).outcome == "running"
        with pytest.raises(mapc.CompileError):
            pack.machine(0)


def test_files_are_loaded_and_refused(tmp_path: Path, examples: mapc.Pack) -> None:
    (path := tmp_path / "pack.bin").write_bytes(examples.to_bytes())
    assert mapc.load(path).names == mapc.load(str(path)).names == examples.names
    assert mapc.load(CAVE.encode("utf-16")).to_bytes() == mapc.compile(CAVE).to_bytes()
    with pytest.raises(FileNotFoundError, match="missing"):
        mapc.load(tmp_path / "missing")
    with pytest.raises(mapc.Error):
        mapc.load(path.read_bytes()[:-3])


def test_decompiled_text_compiles_to_the_same_level(level: mapc.Level) -> None:
    assert mapc.compile(level.decompile())[0].disassemble() == level.disassemble()


@pytest.mark.parametrize(
    "fork", [mapc.Machine.copy, copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_fork_goes_on_alone_as_its_parent_would(
    level: mapc.Level, fork: Callable[[mapc.Machine], mapc.Machine]
) -> None:
    random, parent = np.random.default_rng(1), level.machine()
    for _ in range(20):
        child = fork(parent)
        assert (child.state, child.events) == (parent.state, parent.events)
        action, before = str(random.choice(parent.legal_actions())), parent.state
        child.tick(action)
        assert parent.state == before
        parent.tick(action)
        assert (child.key, child.ticks, child.input) == (parent.key, parent.ticks, parent.input)
    assert parent.ticks > 5


def test_what_was_played_is_an_input_file(level: mapc.Level) -> None:
    first, second = level.machine(), pickle.loads(pickle.dumps(level)).machine()
    first.play(level.demo or "")
    second.play(first.input)
    assert (second.outcome, second.state) == ("won", first.state)


@pytest.mark.parametrize("ticks", range(17))
def test_the_input_of_an_undecided_run_replays_to_the_same_tick(
    examples: mapc.Pack, ticks: int
) -> None:
    first, second = examples.machine("Rolling start"), examples.machine("Rolling start")
    for keys in ["R", "R", "L", "", "RJ", "RJ", "L", "R", *["", "J", "L", "L"] * 2][:ticks]:
        first.tick(keys)
    second.play(first.input)
    assert (second.ticks, second.key, second.input) == (ticks, first.key, first.input)


@pytest.mark.parametrize("separator", ["\u2028", "\u2029", "\v"])
def test_a_typed_command_stays_one_command(examples: mapc.Pack, separator: str) -> None:
    first, second = examples.machine(-1), examples.machine(-1)
    first.tick(f"left{separator}forward")
    assert first.input == "left forward\n"
    second.play(first.input)
    assert (second.ticks, second.state) == (1, first.state)


def test_jump_is_triggered_as_by_a_keyboard_unless_raw(examples: mapc.Pack) -> None:
    machine = examples.machine("Rolling start")
    for _ in range(30):
        machine.tick()
    by_letter, by_bits, raw = machine.copy(), machine.copy(), machine.copy()
    by_letter.tick("RJ")
    by_bits.tick(np.int64(mapc.RIGHT | mapc.JUMP))
    raw.tick(mapc.RIGHT | mapc.JUMP, raw=True)
    assert by_letter.state == by_bits.state
    assert ([event.kind for event in by_bits.events], raw.events) == (["jumped"], [])


def test_without_a_clock_time_never_runs_out() -> None:
    pack = mapc.compile(n_level("5^60,560"))
    timed, endless = pack.machine(), pickle.loads(pickle.dumps(pack.machine(clock=False)))
    for machine in (timed, endless):
        machine.play("4000:" + "|".join("0" * 572))
    assert (timed.outcome, timed.ticks, endless.outcome) == ("timeout", 3600, "running")


def test_views_of_each_game(examples: mapc.Pack) -> None:
    cave = mapc.compile(CAVE).machine()
    cave.tick("l")
    (event,) = cave.events
    assert (event.kind, event.x, event.y, event.tile) == ("collected", 1, 1, "emerald")
    assert [mapc.CAVE_TILES[tile] for tile in cave.grid()[1, :3]] == ["steel", "empty", "player"]

    platform = mapc.compile(n_level("5^60,60!0^99,88")).machine()
    assert [(each.kind, each.position) for each in platform.objects()][1] == ("gold", (99, 88))
    assert platform.grid().shape == (25, 33)

    dungeon = examples.machine(-1)
    welcome = dungeon.narration()
    dungeon.tick("xyzzy")
    assert "xyzzy" in dungeon.narration() and "xyzzy" not in welcome
    with pytest.raises(mapc.Error):
        dungeon.grid()


def test_a_trace_has_a_row_for_each_tick(level: mapc.Level) -> None:
    machine = level.machine()
    trace = machine.trace(level.demo or "", full=True)
    assert machine.ticks == 0
    machine.play(level.demo or "")
    assert trace["tick"].tolist() == list(range(machine.ticks + 1))
    assert {len(array) for array in trace.values()} == {machine.ticks + 1}
    if level.game == "cave":
        assert (trace["grid"][-1] == machine.grid()).all()
    elif level.game == "n":
        assert trace["objects"][-1].tolist() == [list(each.position) for each in machine.objects()]
    else:
        assert [trace["x"][-1], trace["y"][-1]] == machine.state["room"]


def test_a_frame_shows_the_state(level: mapc.Level) -> None:
    machine = level.machine()
    first = machine.frame((200, 150))
    assert (first.shape, first.dtype.name) == ((150, 200, 3), "uint8")
    assert (machine.frame((200, 150), whole=True) != first).any()
    machine.play(level.demo or "")
    assert (machine.frame((200, 150)) != first).any()
    assert (level.machine().frame((200, 150)) == first).all()


def test_goals() -> None:
    level = mapc.compile(CAVE)[0]
    assert level.items() == [mapc.Item("gem", (1, 1))]
    rich = level.solve(all_gold=True, budget=100_000)
    assert (rich.verdict, rich.gold, rich.gold_total, rich.splits) == ("solved", 1, 1, ())
    assert level.solve(touch=[(1, 1)], budget=100_000).input == rich.input
    assert level.solve(objective="score", budget=100_000).score == 1
    assert level.solve(reach=(3, 2), budget=100_000).input == "DD\n"
    assert level.improve(["RR", "..RR"], all_gold=True, budget=100_000).gold == 1
    assert level.improve("LRRR", avoid=[(1, 1)], budget=100_000).gold == 0
    with pytest.raises(mapc.Error, match="the nearest is the gem at 1,1"):
        level.solve(avoid=[(2, 2)])


def test_solve_goes_on_from_a_machine(examples: mapc.Pack) -> None:
    level = mapc.compile(CAVE)[0]
    machine = level.machine()
    machine.tick("D")
    answer = level.solve(start=machine, budget=100_000)
    assert answer.input is not None and (answer.input[0], answer.ticks) == ("D", 4)
    with pytest.raises(mapc.InputError, match="another level"):
        examples["The chimney"].solve(start=machine)


def test_solve_and_improve() -> None:
    level = mapc.compile(CAVE)[0]
    solution = level.solve(budget=100_000)
    assert (solution.verdict, solution.input, solution.ticks) == ("solved", "RR\n", 2)
    better = level.improve("....RR", objective="score", budget=100_000, threads=1)
    assert (better.was_ticks, better.was_score, better.score) == (6, 0, 1)
    with pytest.raises(mapc.InputError):
        level.improve("L")
    walled = mapc.compile(CAVE + "rect steel (1,3)(30,1);")[0].solve()
    assert (walled.verdict, walled.input) == ("impossible", None)


def test_results_can_pass_between_processes(examples: mapc.Pack) -> None:
    cave, machine = mapc.compile(CAVE)[0], examples.machine("The chimney")
    machine.play(examples["The chimney"].demo or "")
    results = [cave.solve(), cave.improve("..RR", budget=1000), machine.events, machine.objects()]
    assert all(results)
    assert pickle.loads(pickle.dumps(results)) == results


def test_a_pack_is_sliced_and_its_levels_compared(examples: mapc.Pack) -> None:
    assert examples[4:0:-2] == [examples[4], examples[2]]
    assert examples[0] in examples
    assert len({examples[0], examples[0], examples[1]}) == 2


def test_a_run_may_be_empty_or_one_of_several_records(examples: mapc.Pack) -> None:
    machine = examples.machine("The chimney")
    machine.play("")
    assert machine.ticks == 0
    machine.play(ROOT / "examples/n/first-steps.txt")
    assert machine.outcome == "won"
    with pytest.raises(mapc.InputError, match="no demo for this level"):
        examples.machine("Clockwork").play(ROOT / "examples/n/first-steps.txt")


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
@pytest.mark.parametrize("call", ["improve", "play"])
def test_a_long_call_lets_threads_run_and_stops_at_ctrl_c(examples: mapc.Pack, call: str) -> None:
    """The signal comes from another Python thread, which could not run if the lock were held."""
    crowd = mapc.compile(n_level("5^400,560" + "!6^400,100,0,0,0,0" * 5000 + "!12^700,50"))
    machine, level = crowd.machine(clock=False), examples["Crossfire"]
    endless = "10000000:" + "|".join("0" * 1428572)

    def press_ctrl_c() -> None:
        time.sleep(0.3)
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press_ctrl_c).start()
    with pytest.raises(KeyboardInterrupt):
        level.improve(budget=10**12) if call == "improve" else machine.play(endless)
    signal.signal(signal.SIGINT, before)
    assert machine.ticks < 10_000_000


ODD: list[Any] = [
    *(None, -1, 0, 16, 2**31, 2**64, 1.5, float("nan"), "", "?", "\ud800", "\0", "9:x", "a\nb"),
    *(b"", b"\xff\xfe\0", b"\x1f\x8b", (0, 0), (1, 2**40), [], [2**70], {}, Path(), np.zeros(2)),
]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_no_argument_causes_a_panic(level: mapc.Level, examples: mapc.Pack) -> None:
    """A panic is a BaseException, so it would not be caught here."""
    machine: Any = level.machine()
    restore = machine.__reduce__()
    calls: list[Callable[[Any], object]] = [
        *(mapc.compile, mapc.load, examples.machine, machine.tick, machine.play, machine.trace),
        machine.frame,
        lambda odd: mapc.compile(CAVE, name=odd),
        lambda odd: mapc.compile(CAVE, assets=odd),
        lambda odd: level.improve(odd, budget=100),
        lambda odd: level.improve(start=odd, budget=100),
        lambda odd: level.improve(stop=odd, budget=100),
        lambda odd: level.improve(objective=odd, budget=100),
        lambda odd: level.solve(budget=0, seed=odd),
        lambda odd: level.solve(budget=0, touch=[odd]),
        lambda odd: level.solve(budget=0, reach=odd),
        lambda odd: level.solve(budget=1, threads=odd),
        lambda odd: restore[0](odd, True, b""),
        lambda odd: restore[0](restore[1][0], True, odd),
    ]
    refused = 0
    for call in calls:
        for odd in ODD:
            try:
                call(odd)
            except (ValueError, TypeError, OverflowError, LookupError, OSError):
                refused += 1
    assert refused > len(calls) * len(ODD) / 2


def test_the_manual_runs_and_prints_what_it_shows(
    monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    monkeypatch.chdir(ROOT)
    page = Path("docs/python.md").read_text("utf-8")
    code, shown = (re.findall(rf"```{kind}\n(.*?)```", page, re.S) for kind in ("python", "output"))
    assert code and shown
    exec("\n".join(code), {})
    assert capsys.readouterr().out == "".join(shown)


def test_a_review_has_the_fields_of_the_command() -> None:
    level = mapc.compile(
        "rect steel (1,1)(30,30); rect empty (1,1)(2,6); put player (1,2); put exit (1,6);"
        "put red_key (2,1); put red_door (1,4); put emerald (9,8); set minscore 0;"
    )[0]
    review = level.review(budget=100_000)
    assert (review.verdict, review.gold_unreached, review.all_gold) == ("solved", [[9, 8]], None)
    (key,) = review.skippable
    machine = level.machine()
    machine.play(key["input"])
    assert (key["x"], key["y"], machine.outcome) == (2, 1, "won")
    assert review == level.review(budget=100_000, threads=1) == pickle.loads(pickle.dumps(review))
