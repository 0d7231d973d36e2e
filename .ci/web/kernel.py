"""Compiles the kernel to WebAssembly, as a module that Pyodide can import.

That needs neither Emscripten nor Pyodide's headers. The kernel keeps to Python's stable interface,
which this Python's headers describe as well, and takes from C only such functions as `malloc`.
"""

import runpy
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

from downloads import DOWNLOAD, PROJECT, RECIPE, cached

PINS = RECIPE / "compiler.txt"
_C_HEADERS = tuple(
    f"ziglang/lib/{name}/"
    for name in ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")
)
_NEEDED = ("Cython/", "cython.py", "setuptools/", "_distutils_hack/", "ziglang/zig", *_C_HEADERS)
# All that Python's headers need to know of a 32-bit WebAssembly machine.
_CONFIGURATION = {
    **{f"SIZEOF_{name}": 4 for name in ("INT", "LONG", "SIZE_T", "VOID_P", "WCHAR_T")},
    **{f"HAVE_{name}": 1 for name in ("SSIZE_T", "SYS_TYPES_H", "STDDEF_H", "PTHREAD_H")},
    "SIZEOF_LONG_LONG": 8,
}


def _download(folder: Path) -> None:
    print("Downloading the kernel's compiler...", flush=True)
    subprocess.run([*DOWNLOAD, "-r", PINS, "-d", folder], check=True)
    for path in list(folder.glob("*.whl")):
        with ZipFile(path) as wheel:
            wheel.extractall(folder, (n for n in wheel.namelist() if n.startswith(_NEEDED)))
        path.unlink()
    for program in folder.glob("ziglang/zig*"):
        program.chmod(0o755)


def _compile(folder: Path) -> None:
    headers = Path(sysconfig.get_path("include"))
    if not (headers / "Python.h").exists():
        raise FileNotFoundError("Python's headers are missing. On Debian they are python3-dev.")
    tools = cached("compiler", [PINS.read_bytes(), repr(_NEEDED).encode()], _download)
    print("Compiling the kernel...", flush=True)
    shutil.copytree(headers, folder / "python", copy_function=shutil.copyfile)
    lines = (f"#define {name} {value}\n" for name, value in _CONFIGURATION.items())
    (folder / "python/pyconfig.h").write_text("".join(lines))
    sys.path.insert(0, str(tools))
    setup = runpy.run_path(str(PROJECT / "setup.py"))
    zig, source = tools / "ziglang/zig", setup["translated"](folder)
    clang = [
        *("clang", "--target=wasm32-wasip1", "-fPIC", "-DNDEBUG", *setup["FLAGS"]),
        *(f"-D{name}={value}" for name, value in setup["MACROS"]),
        *("-nostdinc", "-Ipython", *(f"-isystem{tools / name}" for name in _C_HEADERS)),
        *("-c", source, "-o", "kernel.o"),
    ]
    linker = [
        *("wasm-ld", "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic"),
        *("--export=PyInit__compiled", "--strip-all", "kernel.o", "-o", "_compiled.abi3.so"),
    ]
    for arguments in (clang, linker):
        subprocess.run([zig, *arguments], cwd=folder, check=True)


def compiled_kernel() -> Path | None:
    """The folder that holds it, if it can be made here."""
    sources = [PINS, Path(__file__), PROJECT / "setup.py", *sorted(PROJECT.glob("engine/**/*.py"))]
    try:
        return cached("kernel", map(Path.read_bytes, sources), _compile)
    except subprocess.CalledProcessError:
        print("Could not download or run the kernel's compiler.", flush=True)
    except OSError as error:
        print(f"Could not compile the kernel: {error}", flush=True)
    return None
