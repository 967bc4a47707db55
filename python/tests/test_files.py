"""Folders, runs and stored data mean here what they mean to the commands."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest

import mapc

ROOT = Path(__file__).parents[2]
CAVE = "put player (1,1); put exit (1,3);"
DUNGEON = "<l,0,0>\n<u,0,0,lamp>\n<d,0,0,0,0>\n<w,0,1,lamp>\n<end>\n"


def record(name: str, x: int, demo: str) -> str:
    return f"${name}#a##{'0' * 713}|5^{x},566!11^200,564,120,564#{demo}#\n"


def maprun(*arguments: str | Path, typed: str = "") -> str:
    command = ["cargo", "run", "--quiet", "--bin", "maprun", "--", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, input=typed, capture_output=True, text=True).stdout


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    (tmp_path / "pupil").mkdir()
    files = {
        "b.emdl": CAVE,
        "b.input": ".RR",
        "b.emdl~": CAVE,
        "essay.txt": "Dear teacher",
        "n.txt": record("00-0 near", 60, "") + record("00-1 far", 30, ""),
        "00-1_try.txt": "8:34|0",
        "pupil/quest.txt": DUNGEON,
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def test_a_folder_has_the_levels_runs_and_marks_that_the_command_finds(folder: Path) -> None:
    maprun(folder / "pupil/quest.txt", "--terminal", typed="p lamp\nsave\n")
    pack = mapc.load(folder, strict=False)
    assert pack.names == ["b", "essay", "00-0 near", "00-1 far", "quest"]
    assert Path(pack.diagnostics[0].file).name == "essay.txt"

    lines = maprun("solve", folder, "--budget", "20k", "--json").splitlines()
    marks = [json.loads(line) for line in lines]
    ours = [level.solve(budget=20_000) for level in pack]
    assert [(mark["verdict"], mark["ticks"]) for mark in marks if "error" not in mark] == [
        (solution.verdict, solution.ticks) for solution in ours
    ]
    assert (len(marks), ours[-1].ticks) == (len(pack), 2)

    results = [json.loads(line) for line in maprun("batch", folder, "--json").splitlines()]
    assert sorted(result["level"] for result in results) == [0, 3]
    for result in results:
        level = pack[result["level"]]
        machine = level.machine()
        machine.play(level.demo or "")
        assert (machine.outcome, machine.ticks) == (result["outcome"], result["ticks"])


def test_a_run_of_another_level_is_played_with_a_warning() -> None:
    machine = mapc.compile(record("near", 60, "")).machine()
    with pytest.warns(UserWarning, match="other-level"):
        machine.play(record("far", 30, "5:0"))
    assert machine.ticks == 6


def test_improve_starts_from_the_best_run_in_a_folder(tmp_path: Path) -> None:
    for name, run in [("a", "...RR"), ("b", ".RR"), ("c", "L")]:
        (tmp_path / name).write_text(run)
    assert mapc.compile(CAVE)[0].improve(tmp_path, budget=0).was_ticks == 3


def test_an_environment_is_reset_to_a_level_by_its_file(tmp_path: Path) -> None:
    for name in ("a", "b"):
        (tmp_path / f"{name}.emdl").write_text(CAVE)
    env = gymnasium.make("mapc/Cave-v0", levels=tmp_path)
    assert env.reset(options={"level": "b"})[1]["level"] == 1
    with pytest.raises(KeyError, match="no level `z`"):
        env.reset(options={"level": "z"})


@pytest.mark.parametrize("script", ["folder.py", "level-by-name.py"])
def test_scripts_as_people_write_them(corpus: Path, script: str) -> None:
    ran = subprocess.run(
        [sys.executable, "-B", script], cwd=corpus / "as-passed-on/python", capture_output=True
    )
    assert ran.stdout.strip() == b"ok", ran.stderr


def test_the_first_release_s_pickles_load() -> None:
    """The file is never regenerated: a failure here is a broken promise."""
    stored = (Path(__file__).parent / "frozen-1.pickle").read_bytes()
    pack, level, machine, solution, improvement, env = pickle.loads(stored)
    assert pack.names == ["near", "broken"]
    assert (pack.diagnostics[0].severity, pack[0].demo, level.demo) == ("error", "5:0", "5:0")
    assert (machine.outcome, machine.input) == ("running", "DR\n")
    assert (solution.verdict, solution.input, improvement.was_ticks) == ("solved", "RR\n", 3)
    assert env.reset(seed=1)[1]["level"] == 0
