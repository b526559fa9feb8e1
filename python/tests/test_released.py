"""What each release promised of the package. Add to `tests/released`; never edit what is there."""

import inspect
from pathlib import Path

import mazewise
from mazewise._rules import Rules


def promises():
    """A line for each public name, rule and parameter. A positional parameter's line has its place."""
    things = {name: getattr(mazewise, name) for name in mazewise.__all__}
    for owner, kind in list(things.items()):
        if inspect.isclass(kind) and not issubclass(kind, Exception):
            names = {*dir(kind), *kind.__annotations__}
            things |= {f"{owner}.{name}": getattr(kind, name, None) for name in names if not name.startswith("_")}
    lines = [*things, *(f"rule {name}" for name in Rules.__annotations__)]
    for name, function in things.items():
        for place, it in enumerate(
            inspect.signature(function).parameters.values() if inspect.isfunction(function) else []
        ):
            where = place if it.kind is it.POSITIONAL_OR_KEYWORD else "keyword"
            if it.name != "self":
                # A parameter that gains a default breaks nobody, so it keeps the promise of one without.
                for kept in {it.empty, it.default}:
                    lines.append(f"{name} {where} {it.replace(annotation=it.empty, default=kept)}")
    return sorted(lines)


def test_names_and_parameters_remain():
    files = list((Path(__file__).parents[2] / "tests/released").glob("*/python.txt"))
    assert files
    assert not {line for file in files for line in file.read_text().splitlines()} - set(promises())
