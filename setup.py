"""Compiles the kernel. Where that fails, the install goes on, and the same source runs as it is.

Its files are joined into one, so that the C compiler can inline across them.
"""

import ast
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCES = (
    *("contact.py", "impact.py"),
    *("kernel/balls.py", "kernel/grid.py", "kernel/forecast.py", "kernel/loop.py"),
)
# It takes the place of the files' imports, engine/compiling.py among them.
PREAMBLE = """\
# cython: language_level=3, infer_types=True, cdivision=True
# cython: wraparound=False, initializedcheck=False, auto_pickle=False
import cython
from cython import ccall, cclass, cfunc
from libc.math cimport INFINITY as inf, sqrt
from typing import Any
from ..events import clock_reading
ctypedef Py_ssize_t Index
ctypedef bint Flag
ctypedef double[::1] Doubles
ctypedef int[::1] Indices
ctypedef (double, double) Vector
ctypedef (Vector, Vector, double, double) Collided
ctypedef (Vector, double, Vector, double) Bounced
"""


class Inliner(ast.NodeTransformer):
    """A module's constants would be looked up as Python objects, so their values stand in."""

    def __init__(self) -> None:
        self.constants: dict[str, object] = {}

    def visit_Module(self, node: ast.Module) -> ast.Module:
        for each in node.body:
            if isinstance(each, ast.Assign):
                exec(ast.unparse(each), {}, self.constants)
        kept = (each for each in node.body if getattr(each, "decorator_list", None))
        return ast.Module([*map(self.visit, kept)], [])

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self.constants:
            return ast.parse(repr(self.constants[node.id]), mode="eval").body
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """To Cython, None is an object to return, and not the lack of one."""
        if node.decorator_list and node.returns and ast.unparse(node.returns) == "None":
            node.returns = ast.Name("cython.void")
        if [*map(ast.unparse, node.decorator_list)] == ["cfunc"]:
            node.decorator_list.append(ast.Name("cython.inline"))
            if node.args.args[0].arg == "self":  # No method is overridden, so none is looked up.
                node.decorator_list.append(ast.Name("cython.final"))
        return self.generic_visit(node)


def joined() -> str:
    texts = {name: (Path("engine") / name).read_text("utf-8") for name in SOURCES}
    inliner, path = Inliner(), Path("build/kernel/_compiled.pyx")
    parts = (ast.unparse(inliner.visit(ast.parse(text))) for text in texts.values())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join((PREAMBLE, f"SOURCES = {texts!r}", *parts)), "utf-8")
    return str(path)


# A fused multiply-add would round differently from Python.
FLAGS = (
    ["/fp:strict"] if sys.platform == "win32" else ["-O2", "-ffp-contract=off", "-fno-math-errno"]
)
(extension,) = cythonize(
    Extension("collision_lab.engine.kernel._compiled", [joined()], extra_compile_args=FLAGS)
)
extension.optional = True
setup(ext_modules=[extension])
