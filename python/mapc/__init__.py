"""Epiphany caves, N levels and text dungeons as objects, with fast Gymnasium environments.

>>> import mapc
>>> machine = mapc.compile("put player (1,2); put exit (1,1);").machine()
>>> machine.tick("L")
>>> machine.outcome
'won'

Importing the package registers the environments ``mapc/Cave-v0`` and ``mapc/N-v0``.
"""

import gymnasium as _gymnasium

from mapc._native import (
    CAVE_TILES,
    CompileError,
    Diagnostic,
    Error,
    InputError,
    Level,
    Machine,
    Pack,
    __version__,
    compile,
    examples,
    generate,
    load,
)
from mapc.records import Event, Improvement, Item, Object, Review, Solution

LEFT, RIGHT, JUMP, TRIGGER = 1, 2, 4, 8
"""The bits of N's keys. JUMP sustains a jump, and TRIGGER starts one."""

N_MODES = ("standing", "running", "skidding", "jumping", "falling", "wallsliding")
"""What the numbers in a trace's "mode" stand for."""

__all__ = [
    "CAVE_TILES",
    "JUMP",
    "LEFT",
    "N_MODES",
    "RIGHT",
    "TRIGGER",
    "CompileError",
    "Diagnostic",
    "Error",
    "Event",
    "Improvement",
    "InputError",
    "Item",
    "Level",
    "Machine",
    "Object",
    "Pack",
    "Review",
    "Solution",
    "__version__",
    "compile",
    "examples",
    "generate",
    "load",
]

for _name in ("Cave", "N"):
    _gymnasium.register(
        f"mapc/{_name}-v0",
        entry_point=f"mapc.envs:{_name}Env",
        vector_entry_point=f"mapc.envs:{_name}VectorEnv",
    )
