"""What the installed wheel says of itself."""

from importlib.metadata import distribution


def test_the_wheel_holds_its_licences_and_those_of_its_fonts() -> None:
    for name, words in {
        "MIT": "Permission is hereby granted",
        "APACHE": "Apache License",
        "UNIFONT": "SIL OPEN FONT LICENSE",
        "DEJAVU": "Bitstream Vera",
    }.items():
        assert words in (distribution("mapc").read_text(f"licenses/licenses/LICENSE-{name}") or "")


def test_the_example_in_the_description_runs() -> None:
    description = distribution("mapc").read_text("METADATA") or ""
    names: dict[str, object] = {}
    exec(description.split("```python")[1].split("```")[0], names)
    assert eval("machine.outcome", names) == "won"
