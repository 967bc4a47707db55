import os
from pathlib import Path

import pytest

import mapc


@pytest.fixture(scope="session")
def corpus() -> Path:
    """The corpus of real levels, which is not ours to ship."""
    folder = Path(__file__).parents[3] / "shared" / "corpus"
    if not folder.is_dir():
        assert "MAPC_REQUIRE_CORPUS" not in os.environ, f"no corpus at {folder}"
        pytest.skip("no corpus at ../shared/corpus")
    return folder


@pytest.fixture(scope="session")
def examples() -> mapc.Pack:
    return mapc.examples()


@pytest.fixture(params=["First dig", "Clockwork", -1], ids=["cave", "n", "dungeon"])
def level(request: pytest.FixtureRequest, examples: mapc.Pack) -> mapc.Level:
    """An example of each game."""
    choice: int | str = request.param
    return examples[choice]
