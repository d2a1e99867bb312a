"""The build backend (PEP 517) that pip calls: CMake builds the module and the program, and this packs them as a wheel.

scripts/dist calls its two halves, so that it can add libraries between them:

    backend.py stage FOLDER [CMAKE ARGUMENT…]
    backend.py pack FOLDER DESTINATION
"""
from __future__ import annotations

import base64
import csv
import hashlib
import importlib.util
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
VERSION = re.findall(r"project\(iklab VERSION ([\d.]+)", (ROOT / "CMakeLists.txt").read_text())[0]
NAME = f"{PROJECT['name']}-{VERSION}"
PYTHON = f"cp{sys.version_info.major}{sys.version_info.minor}"
TAG = f"{PYTHON}-{PYTHON}{getattr(sys, 'abiflags', '')}-{re.sub(r'[-.]', '_', sysconfig.get_platform())}"
SOURCES = ("CMakeLists.txt", "CMakePresets.json", "LICENSE", "README.md", "pyproject.toml", "environment.yml", "app", "assets",
           "cmake", "core", "docs", "packaging", "python", "scripts", "shaders", "third_party")


def metadata() -> str:
    lines = ["Metadata-Version: 2.1", f"Name: {PROJECT['name']}", f"Version: {VERSION}", f"Summary: {PROJECT['description']}",
             f"License: {PROJECT['license']['text']}", f"Requires-Python: {PROJECT['requires-python']}",
             *(f"Requires-Dist: {package}" for package in PROJECT["dependencies"])]
    for extra, packages in PROJECT["optional-dependencies"].items():
        lines += [f"Provides-Extra: {extra}", *(f'Requires-Dist: {package}; extra == "{extra}"' for package in packages)]
    return "\n".join([*lines, "Description-Content-Type: text/markdown", "", (ROOT / PROJECT["readme"]).read_text("utf-8")])


def header_folders() -> list[str]:
    """Python's, and pybind11's if that is installed as a Python package."""
    pybind11 = importlib.util.find_spec("pybind11")
    folders = [Path(pybind11.origin).parent / "include"] if pybind11 and pybind11.origin else []
    return [sysconfig.get_config_var("INCLUDEPY"), *(str(folder) for folder in folders if folder.is_dir())]


def stage(folder: Path, arguments: Sequence[str] = ()) -> None:
    """Builds in build/, where a checkout may have most of it already, and lays the package out in the folder."""
    if os.name != "posix":
        sys.exit("The Python module is for Linux and macOS. On Windows, install it in WSL.")
    advice = f"On Debian or Ubuntu, this installs all that the build needs: {ROOT / 'scripts/packages'} run python"
    if not (shutil.which("cmake") and shutil.which("ninja")):
        sys.exit(f"Building iklab needs CMake and Ninja. {advice}")
    # pip hides the system's Python packages from a build by PYTHONPATH, but one of them generates the OpenGL loader.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    configure = ["cmake", "--preset", "release", f"-DIKLAB_PYTHON_HEADERS={';'.join(header_folders())}", *arguments]
    if subprocess.run(configure, cwd=ROOT, env=environment).returncode != 0:
        sys.exit(f"CMake has named above what is missing. {advice}")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
    subprocess.run(["cmake", "--build", "build", "--parallel", jobs, "--target", "iklab", "iklab_python"],
                   cwd=ROOT, env=environment, check=True)
    subprocess.run(["cmake", "--install", "build", "--component", "python", "--strip", "--prefix", str(folder.resolve())],
                   cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    (folder / "iklab/_core.so").rename(folder / f"iklab/_core{sysconfig.get_config_var('EXT_SUFFIX')}")


def write_dist_info(folder: Path) -> Path:
    about = folder / f"{NAME}.dist-info"
    about.mkdir(exist_ok=True)
    (about / "METADATA").write_text(metadata(), "utf-8")
    (about / "WHEEL").write_text(f"Wheel-Version: 1.0\nGenerator: iklab\nRoot-Is-Purelib: false\nTag: {TAG}\n")
    (about / "entry_points.txt").write_text(
        "[console_scripts]\n" + "".join(f"{name} = {target}\n" for name, target in PROJECT["scripts"].items()))
    shutil.copy(ROOT / "LICENSE", about)
    return about


def pack(folder: Path, destination: Path) -> str:
    about = write_dist_info(folder)
    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    wheel_name = f"{NAME}-{TAG}.whl"
    with zipfile.ZipFile(destination / wheel_name, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            digest = base64.urlsafe_b64encode(hashlib.sha256(file.read_bytes()).digest()).decode().rstrip("=")
            rows.writerow([file.relative_to(folder), f"sha256={digest}", file.stat().st_size])
            wheel.write(file, file.relative_to(folder))
        rows.writerow([f"{about.name}/RECORD", "", ""])
        wheel.writestr(f"{about.name}/RECORD", record.getvalue())
    return wheel_name


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    """Debian 12's pybind11 serves its own Python, 3.11. Anywhere else, pip fetches one that knows the interpreter."""
    return [] if sys.version_info < (3, 12) and Path("/usr/include/pybind11").is_dir() else ["pybind11>=2.13"]


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    return write_dist_info(Path(metadata_directory)).name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory() as folder:
        stage(Path(folder), shlex.split(os.environ.get("CMAKE_ARGS", "")))
        return pack(Path(folder), Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive, tempfile.TemporaryDirectory() as folder:
        Path(folder, "PKG-INFO").write_text(metadata(), "utf-8")
        for path in (Path(folder, "PKG-INFO"), *(ROOT / source for source in SOURCES)):
            archive.add(path, f"{NAME}/{path.name}", filter=lambda entry: None if "__pycache__" in entry.name else entry)
    return f"{NAME}.tar.gz"


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["stage", staged, *cmake_arguments]:
            stage(Path(staged), cmake_arguments)
        case ["pack", staged, wheels]:
            pack(Path(staged), Path(wheels))
        case _:
            sys.exit(__doc__)
