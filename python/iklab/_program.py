"""Running the `iklab` program that the package carries, which has the window and draws the pictures."""
from __future__ import annotations

import functools
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from .errors import RobotError

PACKAGE = Path(__file__).parent
PROGRAM = PACKAGE / "bin" / "iklab"


@functools.cache
def _lacks_display_libraries() -> bool:
    cannot_load = 127
    return subprocess.run([PROGRAM, "--version"], capture_output=True).returncode == cannot_load


def _environment() -> dict[str, str]:
    """A server may have no X11 or EGL. A wheel has spare ones, with which all but the window and PNG still work."""
    environment = dict(os.environ)
    spares = PACKAGE / "lib" / "spare"
    if spares.is_dir() and _lacks_display_libraries():
        environment["LD_LIBRARY_PATH"] = os.pathsep.join(filter(None, [environment.get("LD_LIBRARY_PATH"), str(spares)]))
    return environment


def _failure(said: bytes, status: int) -> RobotError:
    lines = said.decode(errors="replace").strip().splitlines()
    return RobotError(lines[-1].removeprefix("iklab: ") if lines else f"the iklab program ended with status {status}")


def render(scene: bytes, suffix: str, options: list[str]) -> bytes:
    with tempfile.TemporaryDirectory(prefix="iklab-") as folder:
        source, picture = Path(folder, "scene.iklab"), Path(folder, "picture" + suffix)
        source.write_bytes(scene)
        done = subprocess.run([str(PROGRAM), "render", str(source), "-o", str(picture), *options],
                              stdin=subprocess.DEVNULL, capture_output=True, env=_environment())
        if done.returncode != 0:
            raise _failure(done.stderr, done.returncode)
        return picture.read_bytes()


def open_window(scene: bytes, options: list[str], wait: bool) -> subprocess.Popen[bytes]:
    """Starts the window on a scene. It returns once that has drawn a frame, or with `wait` once it is closed."""
    # The window writes its report here for as long as it is open, which may be longer than Python runs.
    folder = tempfile.mkdtemp(prefix="iklab-")
    # Under a name that is not a scene's, the window does not save to it, so no work ends up in a folder that is removed.
    source, report, log = (Path(folder, name) for name in ("robot", "report.json", "log"))
    source.write_bytes(scene)
    with log.open("wb") as errors:
        # A window that is not waited for has a session of its own, so that interrupting a notebook's cell spares it.
        window = subprocess.Popen([str(PROGRAM), str(source), "--report", str(report), *options],
                                  stdin=subprocess.DEVNULL, stderr=errors, env=_environment(), start_new_session=not wait)

    def clean_up() -> None:
        window.wait()
        shutil.rmtree(folder, ignore_errors=True)

    try:
        while window.poll() is None and (wait or not report.exists()):
            try:
                window.wait(0.02)
            except subprocess.TimeoutExpired:
                continue
        if window.returncode:
            raise _failure(log.read_bytes(), window.returncode)
    finally:
        if window.poll() is None:
            threading.Thread(target=clean_up, daemon=True).start()
        else:
            clean_up()
    return window


def main() -> None:
    """The `iklab` command."""
    os.execve(PROGRAM, ["iklab", *sys.argv[1:]], _environment())
