"""Lints and type-checks the page's JavaScript. With --write, it first formats it."""

import sys

from downloads import PAGE, RECIPE, node, node_modules, run

if __name__ == "__main__":
    modules = node_modules()
    biome, options = modules / "@biomejs/biome/bin/biome", ["--error-on-warnings", *sys.argv[1:]]
    run("pass the linter", node(), biome, "check", *options, PAGE, RECIPE, cwd=RECIPE)
    for project in ("tsconfig.json", "tsconfig.offline.json"):
        run("pass the type check", node(), modules / "typescript/bin/tsc", "-p", RECIPE / project)
