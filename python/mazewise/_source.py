"""Finds the source of a function, wherever it was written: in a file, a notebook, a `-c` command or at the prompt.

A file may have been edited since it was run, and the prompt's history may have several functions of one name. So a text
counts only if it compiles to the function's own instructions.
"""

from __future__ import annotations

import ast
import dis
import linecache
import sys
import warnings
from collections.abc import Iterator
from types import CodeType, FunctionType

Definition = ast.FunctionDef | ast.Lambda
#: These depend on the rest of the module, and not on what the function does.
_INCIDENTAL = {"PUSH_NULL", "PRECALL", "EXTENDED_ARG", "NOP", "RESUME"}


def source_of(function: FunctionType) -> tuple[str, Definition] | None:
    """The definition alone, with blank lines and spaces to keep it at its own line and column; and its tree."""
    code = function.__code__
    wanted = _instructions(code)
    for text in _texts(function):
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(text)
        except (SyntaxError, ValueError):
            continue
        nodes = [node for node in ast.walk(tree) if isinstance(node, Definition)]
        for node in sorted(nodes, key=lambda node: abs(node.lineno - code.co_firstlineno)):
            if getattr(node, "name", "<lambda>") == code.co_name and _compiled(node, code) == wanted:
                return _in_place(text, node), node
    return None


def _texts(function: FunctionType) -> Iterator[str]:
    file = function.__code__.co_filename
    linecache.checkcache(file)
    yield "".join(linecache.getlines(file, function.__globals__))
    if file == "<string>" and "-c" in sys.orig_argv[:-1]:
        yield sys.orig_argv[sys.orig_argv.index("-c") + 1]
    if file.startswith("<") and (readline := sys.modules.get("readline")):
        entry = ""
        for number in range(readline.get_current_history_length(), 0, -1):
            entry = f"{readline.get_history_item(number)}\n{entry}"
            if entry[0] not in " \t)]}#":
                yield entry
                entry = ""


def _instructions(code: CodeType) -> list[object]:
    def argument(it: dis.Instruction) -> object:
        if isinstance(it.argval, CodeType):
            return _instructions(it.argval)
        is_place = it.opcode in dis.hasjrel or it.opcode in dis.hasjabs or "<locals>" in str(it.argval)
        return None if is_place else (type(it.argval), it.argval)

    kept = (it for it in dis.get_instructions(code) if it.opname not in _INCIDENTAL)
    return [
        code.co_varnames,
        *((it.opname.replace("LOAD_METHOD", "LOAD_ATTR").replace("_METHOD", "_FUNCTION"), argument(it)) for it in kept),
    ]


def _compiled(node: Definition, like: CodeType) -> list[object] | None:
    """The instructions of `node`, when it is defined where the free variables of `like` are."""
    module = ast.parse(f"def outer({', '.join(like.co_freevars)}): pass")
    outer = module.body[0]
    assert isinstance(outer, ast.FunctionDef)
    if isinstance(node, ast.Lambda):
        outer.body = [ast.Expr(node)]
    else:
        outer.body = [node] if node.name in like.co_freevars else [ast.Global([node.name]), node]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compiled = compile(ast.fix_missing_locations(module), "<source>", "exec")
    except SyntaxError:
        return None
    inner = next(it for it in compiled.co_consts if isinstance(it, CodeType))
    return _instructions([it for it in inner.co_consts if isinstance(it, CodeType) and it.co_name == like.co_name][-1])


def _in_place(text: str, node: Definition) -> str:
    segment = ast.get_source_segment(text, node) or ""
    if isinstance(node, ast.Lambda):
        return "\n" * (node.lineno - 1) + "(".ljust(node.col_offset) + segment + ")"
    indent = text.split("\n")[node.lineno - 1][: node.col_offset]
    return "\n" * (node.lineno - 2) + ("if 1:\n" if indent else "\n" * (node.lineno > 1)) + indent + segment
