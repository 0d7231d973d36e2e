"""Compiles the kernel. Where that fails, the install goes on, and the same source runs as it is.

Its files are joined into one, so that the C compiler can inline across them.
"""

import ast
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler.Errors import CompileError as CythonError
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

NAME = "collision_lab.engine.kernel._compiled"
SOURCES = (
    *("contact.py", "impact.py"),
    *("kernel/balls.py", "kernel/grid.py", "kernel/forecast.py", "kernel/loop.py"),
)
# It takes the place of the files' imports, engine/compiling.py among them.
PREAMBLE = '''\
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
cdef extern from "<float.h>":
    """
    #if defined(__FAST_MATH__) || FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0
    #error "This compiler would round differently from Python."
    #endif
    """
'''
# Python 3.11's stable interface is as fast, and one binary then serves every later version.
MACROS: list[tuple[str, str | None]] = [("Py_LIMITED_API", "0x030B0000")]
# They come after CFLAGS, and undo whatever would round differently from Python. The linker needs
# them too, or it would add code that flushes tiny numbers to zero. GCC's vectorizer fuses
# multiplications with additions even when told not to.
FLAGS = [
    *("-O2", "-g0", "-fno-fast-math", "-fno-unsafe-math-optimizations"),
    *("-ffp-contract=off", "-fno-tree-vectorize", "-fno-math-errno"),
]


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


def translated(folder: Path) -> Path:
    """The kernel in C. It holds the texts that it was made from, which show when it is stale."""
    engine, inliner = Path(__file__).parent / "engine", Inliner()
    texts = {name: (engine / name).read_text("utf-8") for name in (*SOURCES, "../setup.py")}
    parts = (ast.unparse(inliner.visit(ast.parse(texts[name]))) for name in SOURCES)
    path = folder / "_compiled.pyx"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join((PREAMBLE, f"SOURCES = {texts!r}", *parts)), "utf-8")
    cythonize(Extension(NAME, [str(path)]), force=True, quiet=True)  # type: ignore[no-untyped-call]
    return path.with_suffix(".c")


class BuildKernel(build_ext):
    def run(self) -> None:
        """An earlier binary would outlive a failure, or under another name be imported first."""
        for folder in (
            Path(self.build_lib, *NAME.split(".")[:-1]),
            Path(self.get_ext_fullpath(NAME)).parent,
        ):
            for earlier in folder.glob("_compiled.*"):
                with suppress(PermissionError):  # Windows keeps a file that is in use
                    earlier.unlink()
        super().run()

    def build_extension(self, ext: Extension) -> None:
        try:
            ext.sources = [str(translated(Path(self.build_temp)))]
        except CythonError as error:
            raise CompileError(f"Cython could not translate {error}") from error
        super().build_extension(ext)


if __name__ == "__main__":
    is_windows = sys.platform == "win32"
    kernel = Extension(
        NAME,
        sources=[],
        define_macros=MACROS,
        extra_compile_args=["/fp:strict"] if is_windows else FLAGS,
        extra_link_args=[] if is_windows else FLAGS,
        optional=True,
        py_limited_api=True,
    )
    # A free-threaded Python has no stable interface, and would refuse to make such a wheel.
    tag = {} if sysconfig.get_config_var("Py_GIL_DISABLED") else {"py_limited_api": "cp311"}
    setup(ext_modules=[kernel], cmdclass={"build_ext": BuildKernel}, options={"bdist_wheel": tag})
