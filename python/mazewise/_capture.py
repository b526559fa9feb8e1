"""Describes functions, and all that they refer to, in the terms that the native half takes."""

from __future__ import annotations

import ast
import builtins
import dis
import functools
import inspect
import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from types import CodeType, FunctionType, MethodType
from typing import Any

import numpy as np

from . import _native, _script
from ._errors import MazeError
from ._source import source_of


@dataclass
class Marked:
    """A value that has no plain form. `kind` says what `value` is."""

    kind: str
    value: Any


#: A function's source, its file, and the value of each name that it reads.
Definition = tuple[str, str, dict[str, Any]]

_BUILTINS = {
    id(getattr(home, name)): name
    for home in (builtins, math, _script)
    for name in _native.builtin_names()
    if hasattr(home, name)
}
_NEED_A_MAP = (_script.at, _script.inside, _script.find, _script.find_all)


@dataclass
class Called:
    """A function whose source can't be had. The search calls it, and takes all that it yields."""

    function: Callable[..., Any]

    def __call__(self, *arguments: object) -> object:
        result = self.function(*arguments)
        return list(result) if isinstance(result, Iterator) else result


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _codes(inner)


def reduce(value: Any) -> Marked:
    """For a value that is neither plain nor a function."""
    if isinstance(value, Marked):
        return value
    if isinstance(value, _script.Move):
        return Marked("move", tuple(value))
    if isinstance(value, np.generic) or isinstance(value, np.ndarray) and value.ndim == 0:
        return Marked("plain", value.item())
    if isinstance(value, np.ndarray):
        kind = value.dtype.kind
        if kind not in "biuf" or kind == "u" and value.size and value.max() >= 2**63:
            return Marked("rows", value.tolist() if value.ndim == 1 else list(value))
        return Marked("array", np.ascontiguousarray(value, np.float64 if kind == "f" else np.int64))
    if isinstance(value, range):
        return Marked("plain", tuple(value))
    plain: Any
    for plain in (int, float, str, tuple, list, set, frozenset):
        if isinstance(value, plain):
            return Marked("plain", str.__str__(value) if plain is str else plain(value))
    if isinstance(value, Mapping):
        return Marked("plain", dict(value))
    raise MazeError(f"a puzzle can't use {value!r:.60}; use numbers, strings, tuples, lists, sets, dicts or arrays")


class Capture:
    """Gathers the definitions of functions, each after those that it refers to."""

    def __init__(self) -> None:
        self.definitions: list[Definition] = []
        #: Each function by its identity, which it is kept alive to protect. `None` is for one that is being read.
        self._seen: dict[int, tuple[object, Marked | None]] = {}

    def value(self, value: Any, attributes: Iterable[str] = ()) -> Any:
        """`attributes` are the names that may be read of it, if it is a module or an object."""
        if id(value) in _BUILTINS:
            return Marked("builtin", _BUILTINS[id(value)])
        if any(value is it for it in _NEED_A_MAP):
            raise _script.no_map(value.__name__)
        if isinstance(value, MethodType | functools.partial):
            return self._wrapped(value)
        if hasattr(value, "cache_info") and hasattr(value, "__wrapped__"):
            return self.value(value.__wrapped__)
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, list | tuple | dict) and any(map(callable, self._items(value))):
            items = [self.value(item) for item in self._items(value)]
            return dict(zip(value, items, strict=True)) if isinstance(value, dict) else type(value)(items)
        if isinstance(value, int | float | str | np.ndarray | np.generic | Iterable) or value is None:
            return value
        # It may hold itself, so each level reads only the names that are left.
        names = [name for name in attributes if hasattr(value, name)]
        read = {name: getattr(value, name) for name in names}
        usable = {name: it for name, it in read.items() if not callable(it) or self._is_readable(it)}
        return Marked("record", {name: self.value(it, set(attributes) - {name}) for name, it in usable.items()})

    @staticmethod
    def _items(container: Any) -> Iterable[Any]:
        items: Iterable[Any] = container.values() if isinstance(container, dict) else container
        return items

    @staticmethod
    def _is_readable(function: object) -> bool:
        """Any other is left out, so that the compiler refuses it at the place where it is used."""
        is_numpy = str(getattr(function, "__module__", "")).startswith("numpy")
        kinds = FunctionType, MethodType, functools.partial
        return (
            id(function) in _BUILTINS
            or not is_numpy
            and (isinstance(function, kinds) or hasattr(function, "cache_info"))
        )

    def _add(self, source: str, file: str, names: dict[str, Any]) -> Marked:
        self.definitions.append((source, file, names))
        return Marked("function", len(self.definitions) - 1)

    def _wrapped(self, function: Any) -> Marked:
        """A bound method or a partial function, as a function that passes on what it was given."""
        is_method = isinstance(function, MethodType)
        inner = function.__func__ if is_method else function.func
        given, named = ((function.__self__,), {}) if is_method else (function.args, function.keywords)
        attributes = (
            {name for code in _codes(inner.__code__) for name in code.co_names} if hasattr(inner, "__code__") else set()
        )
        names = {"_function": self.value(inner)}
        names |= {f"_{key}": self.value(it, attributes) for key, it in (*enumerate(given), *named.items())}
        free = [it for it in inspect.signature(function).parameters.values() if it.name not in named]
        names |= {str(place): self.value(it.default) for place, it in enumerate(free) if it.default is not it.empty}
        parameters = ["*" * (it.kind is it.VAR_POSITIONAL) + it.name for it in free]
        arguments = [f"_{place}" for place in range(len(given))] + parameters + [f"{key}=_{key}" for key in named]
        return self._add(f"lambda {', '.join(parameters)}: _function({', '.join(arguments)})", "<call>", names)

    def _function(self, function: FunctionType) -> Marked:
        if id(function) in self._seen:
            if (marked := self._seen[id(function)][1]) is None:
                raise MazeError(
                    f"`{function.__name__}` calls itself, and a puzzle can't use recursion; use a `while` loop"
                )
            return marked
        self._seen[id(function)] = function, None
        if found := source_of(function):
            marked = self._add(found[0], function.__code__.co_filename, self._names(function, found[1]))
        else:
            warnings.warn(
                f"the source of `{function.__name__}` can't be found, so it runs at Python's speed; "
                "define it in a file, in a notebook or at a terminal's prompt",
                RuntimeWarning,
                stacklevel=5,
            )
            marked = Marked("foreign", Called(function))
        self._seen[id(function)] = function, marked
        return marked

    def _names(self, function: FunctionType, node: ast.FunctionDef | ast.Lambda) -> dict[str, Any]:
        codes = list(_codes(function.__code__))
        attributes = {name for code in codes for name in code.co_names}
        loaded = {it.argval for code in codes for it in dis.get_instructions(code) if it.opname == "LOAD_GLOBAL"}
        scope = vars(builtins) | function.__globals__
        found = {name: scope[name] for name in sorted(loaded) if name in scope}
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            try:
                found[name] = cell.cell_contents
            except ValueError:
                continue
        for name in ("grid", "rows", "columns"):
            if found.get(name) is getattr(_script, name):
                raise _script.no_map(name)

        # A default was worked out when the function was defined, so the names in it are never read.
        defaults = [it for it in (*node.args.defaults, *node.args.kw_defaults) if it]
        names: dict[str, Any] = {it.id: None for tree in defaults for it in ast.walk(tree) if isinstance(it, ast.Name)}
        parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
        named = (it for it in parameters if it.kind is not it.VAR_POSITIONAL)
        found |= {str(place): it.default for place, it in enumerate(named) if it.default is not it.empty}
        for name, value in found.items():
            if value is not function and (
                not callable(value)
                or self._is_readable(value)
                or isinstance(value, type)
                and name not in vars(builtins)
            ):
                names[name] = self.value(value, attributes)
        return names
