#!/usr/bin/python3 -B
"""Checks that the source keeps to the structure that docs/source.md describes.

It fails on an include against the order of that page's table of folders, on an include between views, and on an
operating system's header or a thread outside a platform folder. With --headers it also compiles each header alone,
with the flags in build/compile_commands.json.
"""
from __future__ import annotations

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)[>"]')
# The C++ library's headers have no extension. Any other header in angle brackets must be one of these libraries'.
LIBRARY = re.compile(r"[a-z_]+$|(Eigen|fmt|nlohmann|glm|GLFW|glad|GLES3|CLI|assimp|fcl|unicode|fast_float)/|(imgui\w*|stb_image|imstb_truetype|tinyxml2|png|gif_lib|zlib|zip|unzip|yaml)\.h$")
THREAD = re.compile(r"<(thread|future)>|\bstd::(j?thread|async|this_thread)\b|\bpthread_")
VIEW = re.compile(r"app/views/(\w+)/")
EIGEN_HEADER = "core/math/types.h"


def sources(root: Path, *suffixes: str) -> list[str]:
    found = (path for top in ("core", "app") for path in (root / top).rglob("*") if path.suffix in suffixes)
    return sorted(path.relative_to(root).as_posix() for path in found)


def folder_ranks(root: Path) -> dict[str, int]:
    """The row of the table of folders that each folder is in."""
    table = (root / "docs/source.md").read_text().split("| Folder |")[1].split("\n\n")[0]
    rows = [row.split("|")[1] for row in table.splitlines()[2:]]
    return {folder: rank for rank, row in enumerate(rows) for folder in re.findall(r"`([\w/]+)`", row)}


def folder_of(file: str, ranks: dict[str, int]) -> str | None:
    """The innermost of the table's folders that holds the file."""
    holders = [folder for folder in ranks if file.startswith(folder + "/")]
    return max(holders, key=len) if holders else None


def include_fault(file: str, included: str, ranks: dict[str, int]) -> str | None:
    own, other = folder_of(file, ranks), folder_of(included, ranks)
    if included == "iklab/iklab.h":  # the installed header, which includes nothing of ours
        return None
    if other is None or ".." in included.split("/"):
        return f"{included} is not written as a path from the root into one of the folders in docs/source.md"
    if own is not None and own != other and ranks[other] >= ranks[own]:
        return f"{own} may not include {included}, since {other} does not come before it in docs/source.md"
    view, own_view = VIEW.match(included), VIEW.match(file)
    # The commands grade exercises, with the code that the Lessons view checks them with.
    grades = own == "app/cli" and included.startswith("app/views/lessons/course/")
    if view and not grades and (own_view is None or own_view[1] != view[1]):
        return f"{included} belongs to the {view[1]} view, and nothing outside that view may include it"
    return None


def faults(root: Path) -> Iterator[str]:
    ranks = folder_ranks(root)
    for file in sources(root, ".h", ".cpp"):
        if folder_of(file, ranks) is None:
            yield f"{file}:1: its folder is not in the table in docs/source.md"
        is_platform = file.startswith(("core/platform/", "app/platform/"))
        for number, line in enumerate((root / file).read_text().splitlines(), 1):
            include = INCLUDE.match(line)
            if include and include[1] == '"' and (fault := include_fault(file, include[2], ranks)):
                yield f"{file}:{number}: {fault}"
            if is_platform:
                continue
            if include and include[1] == "<" and not LIBRARY.match(include[2]):
                yield f"{file}:{number}: <{include[2]}> is the operating system's, and belongs in a platform folder"
            if THREAD.search(line.split("//")[0]):
                yield f"{file}:{number}: threads belong in a platform folder; use an Executor or core/platform/parallel.h"


def included_by(root: Path, file: str, seen: set[str]) -> set[str]:
    """Adds to `seen` our own headers that the file includes, however indirectly."""
    for line in (root / file).read_text().splitlines():
        if (include := INCLUDE.match(line)) and include[2] not in seen and (root / include[2]).is_file():
            seen.add(include[2])
            included_by(root, include[2], seen)
    return seen


def header_faults(root: Path) -> Iterator[str]:
    commands = json.loads((root / "build/compile_commands.json").read_text())
    words = shlex.split(next(entry["command"] for entry in commands if "/lint_app.dir/" in entry["file"]))
    flags = [word for before, word in zip([""] + words, words) if before == "-isystem" or word.startswith(("-I", "-D", "-isystem"))]
    compiler = ["clang++", "-std=c++20", *flags, "-x", "c++-header"]
    with tempfile.TemporaryDirectory() as scratch:
        # Eigen is parsed once. Only a header that includes it anyway is given the result.
        eigen = f"{scratch}/eigen.pch"
        subprocess.run([*compiler, "-fpch-instantiate-templates", str(root / EIGEN_HEADER), "-o", eigen], check=True)

        def errors(header: str) -> str:
            parsed = ["-include-pch", eigen] if EIGEN_HEADER in included_by(root, header, set()) else []
            done = subprocess.run([*compiler, *parsed, "-fsyntax-only", str(root / header)], capture_output=True, text=True)
            return f"{header}:1: does not compile alone\n{done.stderr}" if done.returncode != 0 else ""

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            yield from filter(None, pool.map(errors, (file for file in sources(root, ".h") if "/platform/web/" not in file)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--headers", action="store_true", help="also compile each header alone")
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[1], help="the tree to check")
    options = parser.parse_args()
    found = [*faults(options.root), *(header_faults(options.root) if options.headers else [])]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
