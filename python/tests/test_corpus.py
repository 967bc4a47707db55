"""Every run recorded from the original games gives the same result from Python."""

import csv
import functools
import json
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest

import mapc

# Some recorded demos are untidy, and are rightly warned about.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

load = functools.cache(mapc.load)


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        found = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert found
    return found


def result(machine: mapc.Machine) -> dict[str, str]:
    return {"outcome": machine.outcome, "ticks": str(machine.ticks), "score": str(machine.score)}


@pytest.mark.parametrize("folder", ["n", "nreality/found"])
def test_n_runs(corpus: Path, folder: str) -> None:
    for run in rows(corpus / folder / "runs.tsv"):
        machine = load(corpus / folder / run.get("file", "levels.txt")).machine(int(run["level"]))
        machine.play(run["demo"])
        state = machine.state
        ours = result(machine) | {"gold": str(state["gold"]), "cause": machine.cause or ""}
        assert ours.items() <= run.items(), run["id"]
        if run["x"]:
            assert (state["x"], state["y"]) == (float(run["x"]), float(run["y"])), run["id"]


def test_n_traces(corpus: Path) -> None:
    runs = {run["id"]: run for run in rows(corpus / "n/runs.tsv")}
    paths = sorted((corpus / "n/traces/ninja").iterdir())
    assert paths
    for path in paths:
        run, recorded = runs[path.stem], rows(path)
        trace = load(corpus / "n/levels.txt").machine(int(run["level"])).trace(run["demo"])
        for axis in "xy":
            assert trace[axis].tolist() == [float(row[axis]) for row in recorded], path.stem
        modes = [mapc.N_MODES[mode] for mode in trace["mode"][:-1]]
        assert modes == [row["state"] for row in recorded[:-1]], path.stem


def test_movies(corpus: Path) -> None:
    movies = [run for run in rows(corpus / "n/containers/results.tsv") if ".ltm" in run["file"]]
    assert movies
    for run in movies:
        machine = load(corpus / "n/levels.txt").machine(run["level"])
        machine.play(corpus / "n/containers" / run["file"])
        assert result(machine).items() <= run.items(), run["file"]


def test_cave_runs(corpus: Path) -> None:
    for run in rows(corpus / "cave/runs.tsv"):
        machine = load(corpus / "cave" / run["map"]).machine()
        machine.play(run["input"])
        assert (result(machine) | {"grid": machine.state["grid"]}).items() <= run.items(), run["id"]


def test_dungeon_runs(corpus: Path) -> None:
    lines = (corpus / "dungeon/runs.jsonl").read_text("utf-8").split("\n")
    for run in map(json.loads, filter(None, lines)):
        machine = load(corpus / "dungeon/dungeons" / run["dungeon"]).machine()
        machine.play("\n".join(run["commands"]))
        state = machine.state
        for key in ("ticks", "room", "facing", "inventory", "items", "open"):
            assert state[key] == run[key], (run["id"], key)


def test_records_go_against_the_route_far_less_than_against_the_straight_line(corpus: Path) -> None:
    env: Any = gymnasium.make("mapc/N-v0", observation="guided").unwrapped
    levels = load(corpus / "n/levels.txt")
    records = [row for row in rows(corpus / "n/runs.tsv") if row["kind"] == "speedrun"]
    runs = [env.demonstration(levels[int(row["level"])], row["demo"])[0] for row in records]
    seen = np.concatenate(runs)
    seen = seen[np.hypot(seen[:, 2], seen[:, 3]) > 0.5 / 12]
    line, route = (((seen[:, 2:4] * seen[:, at : at + 2]).sum(1) < 0).mean() for at in (14, 63))
    print(f"against the line {line:.1%}, against the route {route:.1%}")
    assert route < 0.13 and line > 0.25 and (seen[:, 62] < 1).mean() > 0.99
